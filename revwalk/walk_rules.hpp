#pragma once

#include <memory>

#include "revwalk/commit_table.hpp"
#include "revwalk/path_filter.hpp"

namespace fossick {

// The rules by which a walk goes from a commit to its parents. Thread-safe.
struct WalkRules {
  struct Step {
    bool listed = true;
    Commit::List followed;    // The parents to walk on to. They are loaded.
    Commit::List compared;    // The parents that git would have read to decide this.
    bool simplified = false;  // The commit is the same as the one parent that is followed.
  };

  // git's default simplification: a commit that is the same as a relevant parent is not listed, and
  // only that parent is followed. A parent is irrelevant if it is known to be outside the range.
  Result<Step> step(ObjectReader& reader, const Commit& commit,
                    FunctionRef<bool(const Commit&)> is_relevant) const;

  // True if steps need no inflating, so that working ahead gains nothing.
  bool is_cheap() const {
    return table->is_reading_index() ||
           (!filter && !inspector.wants_all && table->graph().has_commits());
  }

  std::shared_ptr<CommitTable> table;
  std::shared_ptr<PathFilter> filter;  // Null if all paths count.
  bool first_parent = false;
  // Blame needs less than the full log of the filter's one path. If set, the walk stops at a sole
  // parent that lacks the file, and follows only the first parent of a merge that differs from all.
  bool for_blame = false;
  CommitInspector inspector;
  uint64_t earliest_date = 0;  // An older commit is not listed, and ends its line.
  bool keeps_graph = false;    // See CommitWalk::taken().
  bool full_history = false;   // Every parent is followed, whatever the filter says.
};

}  // namespace fossick
