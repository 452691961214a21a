#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "diffcore/renames.hpp"
#include "diffcore/tree_diff.hpp"

namespace fossick {

struct RenameSource {
  std::string path;
  Entry entry;
};

// The file that `added` was renamed from between two trees, as blame decides it: every deleted file
// is a candidate, and no other added file competes.
Result<std::optional<RenameSource>> find_rename_source(ObjectReader& reader, const TreePair& trees,
                                                       const RenameCandidate& added);

}  // namespace fossick
