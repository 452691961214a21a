#include "worktree/submodule_state.hpp"

#include "diffcore/tree_diff.hpp"

namespace fossick {

Result<std::string> Submodules::what_is_ignored(std::string_view path) const {
  const Config& declared = *TRY(declared_.get([this]() -> Result<Config> {
    const Result<std::string> text =
        FolderOpener(outer_.layout().work_tree.value()).read(".gitmodules", kMaxRuleFileBytes);
    auto entries = text.ok() ? parse_config(*text) : text.error();
    return Config{entries.ok() ? entries.take() : std::vector<ConfigEntry>()};
  }));
  for (const ConfigEntry& entry : declared.entries) {
    if (!entry.is("submodule", "path") || entry.value != path) continue;
    const std::string name = concat("submodule.", entry.subsection, ".ignore");
    return std::string((config_.find(name) != nullptr ? config_ : declared).text(name));
  }
  return std::string();
}

// NOLINTNEXTLINE(misc-no-recursion): the depth is bounded.
Status Submodules::look_into(ObjectReader& reader, WorkFile& file) const {
  constexpr size_t kMaxDepth = 16;
  const bool was_submodule = file.staged.mode == Mode::kSubmodule;
  file.entry = was_submodule ? file.staged : Entry();
  const std::string& root = outer_.layout().work_tree.value();
  const std::string ignored = TRY(what_is_ignored(file.path));
  const FileKind marker = TRY(FolderOpener(root).stamp(file.path + "/.git")).kind;
  if (ignored == "all" || (marker != FileKind::kFile && marker != FileKind::kFolder)) return {};
  if (settings_.depth == kMaxDepth) return invalid("submodules are nested too deeply");

  const std::string folder = concat(root, '/', file.path);
  const auto inner = Repository::open(folder, outer_.layout().roots, {},
                                      {reader.store().object_max_bytes(), 4 * kMiB, 1});
  if (!inner.ok() && was_submodule) return inner.error().at("a submodule");
  if (!inner.ok() || (*inner)->layout().work_tree != folder) return {};
  const ObjectId head = TRY((*inner)->refs().resolve("HEAD"));
  if (head.empty() || head.kind() != reader.hash()) return {};
  file.entry = {Mode::kSubmodule, head};
  if (ignored == "dirty" || !was_submodule) return {};

  WorkerPool pool(1);
  ObjectReader own((*inner)->objects(), pool, reader.deadline());
  Snapshot::Settings settings{.extent = Snapshot::Extent::kStatus,
                              .head = head,
                              .obeys_attributes = settings_.obeys_attributes,
                              .depth = settings_.depth + 1};
  if (settings_.untracked && ignored != "untracked") settings.untracked.emplace();
  const auto state = TRY(Snapshot::take(**inner, own, std::move(settings)));
  file.has_changes_within =
      TRY(has_changes(own, {TRY(read_commit_tree(own, head)), state->staged().tree}));
  file.has_untracked_within = !state->untracked().empty();
  for (const WorkFile& each : state->changed()) {
    const bool only_has_untracked =
        each.entry == each.staged && !each.has_changes_within && each.has_untracked_within;
    (only_has_untracked ? file.has_untracked_within : file.has_changes_within) = true;
  }
  return {};
}

}  // namespace fossick
