#pragma once

#include "odb/object_reader.hpp"

namespace fossick {

// The commits that `tips` reach before any that `is_known`. One that cannot be read ends its line,
// as a shallow cut does. Each comes before its parents, and otherwise the newest is first, so that
// a walk reads a segment from front to back.
Result<std::vector<ObjectId>> find_new_commits(ObjectReader& reader, std::span<const ObjectId> tips,
                                               FunctionRef<bool(const ObjectId&)> is_known);

}  // namespace fossick
