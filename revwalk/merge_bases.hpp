#pragma once

#include "revwalk/commit_table.hpp"

namespace fossick {

// The best common ancestors of `one` and any of `others`, newest first, as `git merge-base --all`
// finds them. All are loaded.
Result<std::vector<const Commit*>> merge_bases(ObjectReader& reader, CommitTable& table,
                                               const Commit& one, Commit::List others);

struct Divergence {
  size_t ahead = 0;   // Commits that only the tip reaches.
  size_t behind = 0;  // Those that only the base does.
};

// As `git status` counts it: by walks that end at the merge bases.
Result<Divergence> divergence_of(ObjectReader& reader, const std::shared_ptr<CommitTable>& table,
                                 const ObjectId& tip, const ObjectId& base);

// Compares each of `tips` with `base`. It is exact whatever the dates, so it reads all their
// history.
Result<std::vector<Divergence>> divergences(ObjectReader& reader,
                                            const std::shared_ptr<CommitTable>& table,
                                            const Commit& base, Commit::List tips);

}  // namespace fossick
