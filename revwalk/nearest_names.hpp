#pragma once

#include "revwalk/commit_table.hpp"

namespace fossick {

// A commit that a ref names.
struct NamedCommit {
  const Commit* commit = nullptr;  // Loaded.
  bool is_annotated = false;
};

struct NearestName {
  size_t name = 0;      // Its place among the names.
  size_t distance = 0;  // The commits that it does not reach.
};

struct NameSearch {
  size_t max_candidates = 10;  // At most 31.
  bool first_parent = false;
};

// The named ancestor that `git describe` takes. Each commit has at most one name.
Result<std::optional<NearestName>> find_nearest_name(ObjectReader& reader, CommitTable& table,
                                                     const Commit& start,
                                                     std::span<const NamedCommit> names,
                                                     NameSearch search);

struct WayDown {
  size_t name = 0;
  std::string steps;  // Such as "~3^2".
};

// The way from a named descendant that `git describe --contains` takes. Of two that are as good,
// the earlier name wins.
Result<std::optional<WayDown>> find_way_down(ObjectReader& reader, CommitTable& table,
                                             const Commit& goal,
                                             std::span<const NamedCommit> names);

}  // namespace fossick
