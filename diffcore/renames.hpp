#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "diffcore/similarity.hpp"
#include "odb/object_reader.hpp"
#include "odb/tree.hpp"

namespace fossick {

// A path that was deleted or added.
struct RenameCandidate {
  std::string_view path;
  Entry entry;
  bool is_kept = false;  // It was not deleted, and is a source of copies. Others come first.
};

struct Rename {
  uint32_t source = 0;
  uint32_t destination = 0;
  uint32_t score = 0;  // Out of kFullScore.
};

// Pairs deleted with added files as `git diff -M` does. Each file is paired at most once.
class RenameSearch {
 public:
  // Both lists are in path order. The paths are borrowed.
  RenameSearch(std::vector<RenameCandidate> deleted, std::vector<RenameCandidate> added,
               uint32_t least_score = kUsualLeastScore);
  ~RenameSearch();

  // A failure loses no work.
  Result<std::span<const Rename>> run(ObjectReader& reader);
  // True if there were too many pairs to score. As in git, only exact renames and those that keep
  // their base name were then found.
  bool was_cut_short() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace fossick
