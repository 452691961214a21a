#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diffcore/path_set.hpp"
#include "odb/object_reader.hpp"
#include "odb/tree.hpp"

namespace fossick {

// Bounds on one comparison of two trees. They stop a tree that repeats itself.
inline constexpr size_t kMaxTreeDepth = 2048;  // git's own bound.
inline constexpr size_t kMaxChangedEntries = 1'000'000;

// A path whose entry differs. Neither side is a folder; one may be absent.
struct Change {
  std::string path;
  Entry before;
  Entry after;
};

// Two trees to compare. An empty id stands for the empty tree.
struct TreePair {
  ObjectId before;
  ObjectId after;
};

// Returns false to stop.
using ChangeVisitor = FunctionRef<bool(std::string_view path, const Entry&, const Entry&)>;

// Visits the selected changes in git's order, which is that of their paths' bytes.
// Fails with kOutputTooLarge past the bounds above, or `max_path_bytes` of changed paths.
Status visit_changes(ObjectReader& reader, const TreePair& trees, const PathSet& paths,
                     size_t max_path_bytes, ChangeVisitor visitor);

using NumberedChangeVisitor =
    FunctionRef<void(size_t pair, std::string_view path, const Entry&, const Entry&)>;

// visit_changes() for a dozen or so pairs, which is quicker than one by one. Returns their
// outcomes, up to the first that is too large: finding that out is slow, so those after it are
// given up.
std::vector<Status> visit_changes_of_each(ObjectReader& reader, std::span<const TreePair> pairs,
                                          const PathSet& paths, size_t max_path_bytes,
                                          NumberedChangeVisitor visitor);

// Unequal ids do not prove a change: trees may differ only in empty folders or in a mode's
// spelling.
Result<bool> has_changes(ObjectReader& reader, const TreePair& trees);

}  // namespace fossick
