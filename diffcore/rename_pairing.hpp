#pragma once

#include "diffcore/renames.hpp"
#include "diffcore/tree_diff.hpp"

namespace fossick {

// Turns the deletions and additions of a list into renames, as `git diff -M` does. A rename takes
// the place of its destination.
class RenamePairing {
 public:
  // `changes` is borrowed, and in the order of paths. A path that `is_barred` is never paired.
  RenamePairing(std::vector<FileChange>& changes, FunctionRef<bool(std::string_view)> is_barred,
                uint32_t least_score = kUsualLeastScore);

  // Call it until it succeeds, and then no more. A failure loses no work.
  Status run(ObjectReader& reader);
  bool was_cut_short() const { return search_->was_cut_short(); }

 private:
  std::vector<FileChange>& changes_;
  std::vector<FileChange*> deletions_;
  std::vector<FileChange*> additions_;
  std::optional<RenameSearch> search_;
};

}  // namespace fossick
