#include "revwalk/topological_order.hpp"

namespace fossick {

std::vector<const Commit*> topological_order(const CommitWalk& walk, CommitOrder order) {
  struct Place {
    uint32_t waiting_children = 0;
    bool is_taken = false;
    bool is_listed = false;
  };
  const GrowingArray<Place> places;
  for (const Commit* commit : walk.listed()) places[commit->index()].is_listed = true;
  for (const Commit* commit : walk.taken()) {
    places[commit->index()].is_taken = true;
    for (const Commit* parent : walk.followed_from(*commit))
      ++places[parent->index()].waiting_children;
  }

  DateQueue by_date;
  std::vector<const Commit*> stack;
  const auto make_ready = [&](const Commit* commit) {
    order == CommitOrder::kByDate ? by_date.push(*commit) : stack.push_back(commit);
  };
  for (const Commit* commit : walk.taken()) {
    if (places[commit->index()].waiting_children == 0) make_ready(commit);
  }
  std::ranges::reverse(stack);

  std::vector<const Commit*> ordered;
  while (!stack.empty() || !by_date.empty()) {
    const Commit* commit = stack.empty() ? &by_date.top() : stack.back();
    stack.empty() ? by_date.pop() : stack.pop_back();
    if (places[commit->index()].is_listed) ordered.push_back(commit);
    for (const Commit* parent : walk.followed_from(*commit)) {
      Place& place = places[parent->index()];
      if (--place.waiting_children == 0 && place.is_taken) make_ready(parent);
    }
  }
  return ordered;
}

}  // namespace fossick
