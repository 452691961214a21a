#pragma once

#include <string_view>

#include "odb/object_reader.hpp"
#include "odb/refs.hpp"

namespace fossick {

// What an abbreviated id may stand for.
struct PrefixMatches {
  std::vector<ObjectId> commits;  // Each checked against its id.
  std::vector<ObjectId> others;
};

// `hex` is as for ObjectReader::ids_with_prefix.
Result<PrefixMatches> match_prefix(ObjectReader& reader, std::string_view hex);

// Follows annotated tags. Returns the empty id if they do not lead to a commit.
Result<ObjectId> peel_to_commit(ObjectReader& reader, ObjectId id);

// Resolves a revision as a person writes it: a ref or a hex id, then any number of `~N` and `^N`.
// Errors quote the revision. Asking for a parent of a commit in `shallow_cuts` fails with kMissing.
Result<ObjectId> resolve_revision(ObjectReader& reader, const Refs& refs,
                                  const HashSet<ObjectId>& shallow_cuts, std::string_view revision);

}  // namespace fossick
