#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "odb/object_reader.hpp"
#include "odb/tree.hpp"

namespace fossick {

// A path that was deleted or added.
struct RenameCandidate {
  std::string_view path;
  Entry entry;
};

struct Rename {
  uint32_t source = 0;
  uint32_t destination = 0;
  uint32_t score = 0;  // Out of kFullScore.
};

// Pairs deleted with added files as `git diff -M` does. Both lists are in path order, and each
// element is used at most once.
Result<std::vector<Rename>> find_renames(ObjectReader& reader,
                                         std::span<const RenameCandidate> deleted,
                                         std::span<const RenameCandidate> added);

}  // namespace fossick
