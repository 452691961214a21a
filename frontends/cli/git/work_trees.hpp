#pragma once

#include "frontends/cli/invocation.hpp"

namespace fossick {

// One of a repository's checkouts. All text has passed the screen.
struct WorkTree {
  std::string path;
  ObjectId head;       // Empty without commits.
  std::string branch;  // In full. Empty if HEAD is detached.
  bool is_bare = false;
  bool is_gone = false;
  std::optional<std::string> lock_reason;
};

// The main one, and then the linked ones by their paths. Only a live reader has any.
Result<std::vector<WorkTree>> list_work_trees(const Invocation& run);

}  // namespace fossick
