#pragma once

#include "revwalk/commit_walk.hpp"

namespace fossick {

enum class CommitOrder : uint8_t {
  kByLine,  // git's --topo-order: each line of history stays together.
  kByDate,  // git's --date-order.
};

// The listed commits of a finished walk that keeps its graph, with no parent before its child.
std::vector<const Commit*> topological_order(const CommitWalk& walk, CommitOrder order);

}  // namespace fossick
