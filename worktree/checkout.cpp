#include "worktree/checkout.hpp"

#include "base/encoding.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

// Empty if there is no home folder.
std::string in_home(std::string_view path) {
  const std::string_view home = environment_variable("HOME").value_or("");
  return home.empty() ? "" : concat(home, path);
}

std::string users_file(std::string_view name) {
  const std::string_view named = environment_variable("XDG_CONFIG_HOME").value_or("");
  return named.empty() ? in_home(concat("/.config/git/", name)) : concat(named, "/git/", name);
}

// As in git, one that cannot be read counts as empty.
std::string text_of(const Result<FileBytes>& file) {
  std::string_view text = file.ok() ? file->view() : "";
  skip_prefix(text, kUtf8Mark);
  return concat(text, '\n');
}

std::string path_of_rules(const Config& own, const Config& users, std::string_view setting,
                          std::string_view usual_name) {
  const ConfigEntry* named = own.find(setting) != nullptr ? own.find(setting) : users.find(setting);
  const std::string path = named != nullptr ? named->value.value_or("") : users_file(usual_name);
  return path.starts_with("~/") ? in_home(path.substr(1)) : path;
}

// A repository may name any file, so that one must lie within the allowed roots.
std::string read_rules(const Repository& repository, const Config& own, std::string_view setting,
                       std::string path) {
  const Layout& layout = repository.layout();
  if (!path.starts_with('/')) path = concat(layout.work_tree.value_or(layout.git_dir), '/', path);
  if (own.find(setting) == nullptr) return text_of(FileBytes::open(path));
  const Result<std::string> allowed = layout.roots.resolve(path);
  return allowed.ok() ? text_of(FileBytes::open(*allowed)) : "";
}

}  // namespace

Result<const Folder*> FolderOpener::open(std::string_view path) {
  if (open_.empty()) open_.push_back(TRY(Folder::open(root_)));
  while (!path.starts_with(path_)) {
    path_.resize(folder_part(std::string_view(path_).substr(0, path_.size() - 1)).size());
    open_.pop_back();
  }
  for (path.remove_prefix(path_.size()); !path.empty();) {
    const std::string_view name = take_until(path, '/');
    Result<Folder> inner = open_.back().folder(name);
    if (!inner.ok() && inner.error().kind() == ErrorKind::kMissing) return nullptr;
    open_.push_back(TRY(std::move(inner)));
    append(path_, name, '/');
  }
  return &open_.back();
}

Result<FileStamp> FolderOpener::stamp(std::string_view path) {
  const Folder* folder = TRY(open(folder_part(path)));
  return folder == nullptr ? FileStamp() : folder->stamp(base_name(path));
}

Result<std::string> FolderOpener::read(std::string_view path, size_t max_bytes) {
  constexpr int kTries = 3;
  const Folder* folder = TRY(open(folder_part(path)));
  for (int tries = 0; folder != nullptr && tries < kTries; ++tries) {
    const Descriptor file = TRY(folder->file(base_name(path)));
    const FileStamp stamp = TRY(stamp_of(file));
    if (stamp.kind != FileKind::kFile) return missing("it is not a regular file");
    if (stamp.size > max_bytes)
      return Error(ErrorKind::kObjectTooLarge, "it has ", stamp.size, " bytes, and the bound is ",
                   max_bytes);
    std::string content(stamp.size, '\0');
    size_t size = 0;
    for (size_t more = 1; more > 0 && size < content.size(); size += more)
      more = TRY(read_some(file.number(), std::span(content).subspan(size)));
    if (size == content.size() && TRY(stamp_of(file)) == stamp) return content;
  }
  if (folder == nullptr) return missing("its folder is gone");
  return Error(ErrorKind::kChanged, "it changed while it was read");
}

Result<Config> read_users_config(bool with_system, bool with_user) {
  std::vector<std::string> paths;
  if (with_system && !environment_variable("GIT_CONFIG_NOSYSTEM"))
    paths.emplace_back(environment_variable("GIT_CONFIG_SYSTEM").value_or("/etc/gitconfig"));
  if (const auto named = environment_variable("GIT_CONFIG_GLOBAL"); named && with_user) {
    paths.emplace_back(*named);
  } else if (with_user) {
    paths.insert(paths.end(), {users_file("config"), in_home("/.gitconfig")});
  }
  Config config;
  for (const std::string& path : paths) {
    const auto entries = parse_config(text_of(FileBytes::open(path)));
    if (!entries.ok()) return entries.error().at("the user's git configuration");
    config.entries.append_range(*entries);
  }
  return config;
}

Result<CheckoutSettings> CheckoutSettings::read(const Repository& repository) {
  const Layout& layout = repository.layout();
  const Config own = TRY(repository.read_config());
  CheckoutSettings settings{TRY(read_users_config())};
  settings.excludes_path = path_of_rules(own, settings.config, "core.excludesFile", "ignore");
  settings.users_excludes =
      read_rules(repository, own, "core.excludesFile", settings.excludes_path);
  settings.own_excludes =
      text_of(TRY(layout.roots.read_optional(layout.common_dir, "info/exclude")));
  settings.attributes =
      read_rules(repository, own, "core.attributesFile",
                 path_of_rules(own, settings.config, "core.attributesFile", "attributes"));
  settings.overriding_attributes =
      text_of(TRY(layout.roots.read_optional(layout.common_dir, "info/attributes")));
  settings.config.entries.append_range(own.entries);
  settings.ignores_case = settings.config.flag("core.ignoreCase", false);
  return settings;
}

}  // namespace fossick
