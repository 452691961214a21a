#include "revwalk/topological_order.hpp"

namespace fossick {

std::vector<const Commit*> topological_order(const CommitWalk& walk, CommitOrder order) {
  HashMap<const Commit*, uint32_t> waiting_children;
  for (const Commit* commit : walk.taken()) waiting_children[commit] = 0;
  for (const Commit* commit : walk.taken()) {
    for (const Commit* parent : walk.followed_from(*commit)) {
      if (auto found = waiting_children.find(parent); found != waiting_children.end())
        ++found.value();
    }
  }

  DateQueue by_date;
  std::vector<const Commit*> stack;
  const auto make_ready = [&](const Commit* commit) {
    order == CommitOrder::kByDate ? by_date.push(*commit) : stack.push_back(commit);
  };
  for (const Commit* commit : walk.taken()) {
    if (waiting_children.at(commit) == 0) make_ready(commit);
  }
  std::ranges::reverse(stack);

  const HashSet<const Commit*> listed(walk.listed().begin(), walk.listed().end());
  std::vector<const Commit*> ordered;
  while (!stack.empty() || !by_date.empty()) {
    const Commit* commit = stack.empty() ? &by_date.top() : stack.back();
    stack.empty() ? by_date.pop() : stack.pop_back();
    if (listed.contains(commit)) ordered.push_back(commit);
    for (const Commit* parent : walk.followed_from(*commit)) {
      auto found = waiting_children.find(parent);
      if (found != waiting_children.end() && --found.value() == 0) make_ready(parent);
    }
  }
  return ordered;
}

}  // namespace fossick
