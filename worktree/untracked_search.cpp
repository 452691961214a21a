#include "worktree/untracked_search.hpp"

#include "worktree/staging_file.hpp"

namespace fossick {

Result<bool> UntrackedSearch::is_repository(const std::string& folder) {
  const FileKind kind = TRY(folders_.stamp(folder + ".git")).kind;
  if (kind == FileKind::kFolder)
    return TRY(folders_.stamp(folder + ".git/HEAD")).kind != FileKind::kAbsent;
  const Result<std::string> text = folders_.read(folder + ".git", 16 * kKiB);
  return text.ok() && text->starts_with("gitdir: ");
}

// NOLINTBEGIN(misc-no-recursion): add() bounds a path's length.
Status UntrackedSearch::add_folder(const std::string& path, bool is_ignored,
                                   std::vector<UntrackedPath>& found) {
  TRY(deadline_.check());
  std::vector<std::pair<std::string, FileKind>> names;
  // Like git, this passes over an untracked folder that it may not read.
  const Result<const Folder*> folder = folders_.open(path);
  if (!folder.ok() && folder.error().message() != "permission denied") return folder.error();
  if (!folder.ok() || *folder == nullptr) return {};
  TRY((*folder)->list(
      [&](std::string_view name, FileKind kind) { names.emplace_back(name, kind); }));
  const bool is_selected = paths_.visits(path.substr(0, path.size() - 1), Mode::kSubmodule);
  if (std::ranges::contains(names, ".git", &decltype(names)::value_type::first) &&
      TRY(is_repository(path))) {
    if (is_selected) found.push_back({path, is_ignored});
    return {};
  }

  const bool is_one_entry =
      is_selected && !settings_.lists_each_file && !paths_.singles_out_within(path);
  std::vector<UntrackedPath> within;
  for (const auto& [name, kind] : names) {
    TRY(add(path + name, kind, within));
    if (is_one_entry && !within.empty() && (is_ignored || !settings_.lists_ignored)) break;
  }
  if (is_one_entry && !within.empty()) {
    const bool has_untracked =
        std::erase_if(within, [](const UntrackedPath& each) { return !each.is_ignored; }) > 0;
    if (!has_untracked) within.clear();
    found.push_back({path, !has_untracked});
  }
  std::ranges::move(within, std::back_inserter(found));
  return {};
}

Status UntrackedSearch::add(const std::string& path, FileKind kind,
                            std::vector<UntrackedPath>& found) {
  constexpr size_t kLongestPath = 4 * kKiB;
  const bool is_folder = kind == FileKind::kFolder;
  if (kind == FileKind::kSpecial || kind == FileKind::kAbsent || has_git_segment(base_name(path)) ||
      !(is_folder ? paths_.may_select_within(path + '/') : paths_.visits(path, Mode::kFile)))
    return {};
  if (path.size() > kLongestPath)
    return Error(ErrorKind::kOutputTooLarge, "an untracked path has over ", kLongestPath, " bytes");
  const bool is_ignored = TRY(rules_.ignores(folders_, path, is_folder));
  if (is_ignored && !settings_.lists_ignored) return {};
  if (is_folder) return add_folder(path + '/', is_ignored, found);
  found.push_back({path, is_ignored});
  return {};
}
// NOLINTEND(misc-no-recursion)

}  // namespace fossick
