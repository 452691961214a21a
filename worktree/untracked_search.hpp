#pragma once

#include "diffcore/path_set.hpp"
#include "worktree/ignore_rules.hpp"

namespace fossick {

// A path that git does not track. A folder's ends in a slash, and stands for all in it.
struct UntrackedPath {
  std::string path;
  bool is_ignored = false;
};

// Lists untracked and ignored paths as `git status` does. Not thread-safe.
class UntrackedSearch {
 public:
  struct Settings {
    bool lists_each_file = false;  // Otherwise a folder without tracked files is one entry.
    bool lists_ignored = false;
  };

  // All are borrowed.
  UntrackedSearch(FolderOpener& folders, IgnoreRules& rules, const PathSet& paths,
                  const Deadline& deadline, Settings settings)
      : folders_(folders), rules_(rules), paths_(paths), deadline_(deadline), settings_(settings) {}

  // Adds an untracked name, or what lies beneath it, to `found`.
  Status add(const std::string& path, FileKind kind, std::vector<UntrackedPath>& found);

 private:
  Status add_folder(const std::string& path, bool is_ignored, std::vector<UntrackedPath>& found);
  Result<bool> is_repository(const std::string& folder);

  FolderOpener& folders_;
  IgnoreRules& rules_;
  const PathSet& paths_;
  const Deadline& deadline_;
  const Settings settings_;
};

}  // namespace fossick
