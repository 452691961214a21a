#pragma once

#include "worktree/staged_files.hpp"

namespace fossick {

// Trees and commits that exist only in memory.
using MadeObjects = HashMap<ObjectId, Object>;

ObjectId make_object(MadeObjects& objects, HashKind hash, ObjectType type,
                     std::string_view content);

// Makes the tree of what is staged, with each conflict as ours, and without what is only intended.
// `replaced` is in the order of the entries' numbers. A folder that git has stored is not made
// again.
ObjectId make_staged_tree(MadeObjects& objects, HashKind hash, const StagedFiles& staged,
                          std::span<const std::pair<uint32_t, Entry>> replaced);

// Makes a tree with some files more, which are in the order of their paths.
Result<ObjectId> make_tree_with(MadeObjects& objects, ObjectReader& reader, const ObjectId& tree,
                                std::span<const std::pair<std::string_view, Entry>> files);

}  // namespace fossick
