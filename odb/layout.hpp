#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/allowed_roots.hpp"

namespace fossick {

// git's environment variables that locate a repository. An empty string means unset. Relative paths
// start at the folder in which the search starts.
struct GitEnvironment {
  std::string git_dir;
  std::string work_tree;
  std::string common_dir;
  std::string object_dir;
  std::vector<std::string> alternates;
  std::vector<std::string> ceilings;  // The upward search stops before these folders.
  std::string shallow_file;
  std::string ref_storage;
  std::string staging_file;
};

// Where a repository's parts lie. Paths are absolute and free of links.
struct Layout {
  AllowedRoots roots;      // Opens every file of the repository.
  std::string git_dir;     // Holds HEAD.
  std::string common_dir;  // Holds the rest. Differs from git_dir only in a linked worktree.
  std::optional<std::string> work_tree;
  std::string staging_file;
  // The repository's own object folder comes first, then its alternates.
  std::vector<std::string> object_dirs;

  // Fails if `folder`, which need not exist yet, lies in the repository.
  Status check_outside(std::string folder) const;

  // Finds the repository that `folder` belongs to. Fails if a gitfile, a `commondir`, an alternate,
  // or a link at `.git` or `objects` leads outside the roots.
  static Result<Layout> discover(const std::string& folder, const AllowedRoots& roots,
                                 const GitEnvironment& environment = {});
};

}  // namespace fossick
