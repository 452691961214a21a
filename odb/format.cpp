#include "odb/format.hpp"

#include <algorithm>
#include <array>

namespace fossick {
namespace {

constexpr std::array<std::string_view, 4> kOriginalExtensions = {"noop", "preciousobjects",
                                                                 "partialclone", "worktreeconfig"};
constexpr std::array<std::string_view, 6> kVersion1Extensions = {
    "noop-v1",    "objectformat",      "compatobjectformat",
    "refstorage", "relativeworktrees", "submodulepathconfig"};

Status apply_extension(const ConfigEntry& entry, int version, Format& format) {
  const std::string name =
      entry.subsection.empty() ? entry.key : concat(entry.subsection, '.', entry.key);
  if (std::ranges::contains(kOriginalExtensions, name)) {
    format.has_promisor_remote |= name == "partialclone";
    return {};
  }
  const bool known = std::ranges::contains(kVersion1Extensions, name);
  if (version == 0) {
    if (known) return invalid("the extension ", name, " needs repository format version 1");
    return {};
  }
  if (!known) return invalid("the repository uses the unknown extension ", name);

  const std::string value = entry.value.value_or("");
  if (name == "objectformat") {
    if (value != "sha1" && value != "sha256") return invalid("unknown object format '", value, "'");
    format.hash = value == "sha1" ? HashKind::kSha1 : HashKind::kSha256;
  } else if (name == "refstorage") {
    TRY(format.set_ref_storage(value));
  }
  return {};
}

}  // namespace

Status Format::set_ref_storage(std::string_view storage) {
  constexpr std::string_view kSeparator = "://";
  const std::string_view kind = storage.substr(0, storage.find(kSeparator));
  if (kind != "files" && kind != "reftable") return invalid("unsupported ref storage '", kind, "'");
  has_reftable = kind == "reftable";
  ref_folder = storage.substr(std::min(kind.size() + kSeparator.size(), storage.size()));
  return {};
}

Result<Format> Format::from_config(std::span<const ConfigEntry> config) {
  Format format{.hides_submodule_changes = fossick::hides_submodule_changes(config)};
  std::optional<int> version;
  for (const ConfigEntry& entry : config) {
    if (entry.is("core", "repositoryformatversion")) {
      version = parse_number<int>(entry.value.value_or(""));
      if (!version || *version > 1) {
        return invalid("unknown repository format version '", entry.value.value_or(""), "'");
      }
    } else if (entry.is("core", "bare")) {
      format.is_bare = entry.is_true();
    } else if (entry.is("core", "worktree")) {
      format.work_tree = entry.value.value_or("");
    } else if (entry.is("core", "commitgraph")) {
      format.allows_commit_graph = entry.is_true();
    } else if (entry.is("remote", "partialclonefilter") ||
               (entry.is("remote", "promisor") && entry.is_true())) {
      format.has_promisor_remote = true;
    }
  }
  if (version.value_or(-1) < 0) return format;  // Without a version, git ignores all extensions.
  for (const ConfigEntry& entry : config) {
    if (entry.section == "extensions") TRY(apply_extension(entry, *version, format));
  }
  return format;
}

bool hides_submodule_changes(std::span<const ConfigEntry> config) {
  return std::ranges::any_of(config, [](const ConfigEntry& entry) {
    return (entry.is("submodule", "ignore") || entry.is("diff", "ignoresubmodules")) &&
           entry.value == "all";
  });
}

}  // namespace fossick
