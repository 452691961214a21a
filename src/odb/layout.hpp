#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// Where a repository's parts lie. Paths are absolute and free of links.
struct Layout {
  std::string git_dir;     // Holds HEAD.
  std::string common_dir;  // Holds all else. Differs only in a linked worktree.
  std::optional<std::string> work_tree;
  // The repository's own comes first, then its alternates.
  std::vector<std::string> object_dirs;

  // Finds the repository that `folder` belongs to. Unless `allowed_roots` is empty, fails if a
  // gitfile, a `commondir`, an alternate or a link in place of one of them leads outside those.
  static Result<Layout> discover(const std::string& folder,
                                 std::span<const std::string> allowed_roots);
};

}  // namespace fossick
