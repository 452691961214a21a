#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "revwalk/commit_table.hpp"

namespace fossick {

// A priority queue of loaded commits, newest first. Equal dates leave in insertion order.
class DateQueue {
 public:
  bool empty() const { return heap_.empty(); }
  const Commit& top() const { return *heap_.front().commit; }

  void push(const Commit& commit) {
    heap_.push_back({commit.date(), arrivals_++, &commit});
    std::ranges::push_heap(heap_, kLeavesLater);
  }

  void pop() {
    std::ranges::pop_heap(heap_, kLeavesLater);
    heap_.pop_back();
  }

  template <class Test>
  bool any_of(const Test& test) const {
    return std::ranges::any_of(heap_, [&test](const Item& item) { return test(*item.commit); });
  }

 private:
  struct Item {
    uint64_t date;
    uint64_t arrival;
    const Commit* commit;
  };

  static constexpr auto kLeavesLater = [](const Item& a, const Item& b) {
    return a.date != b.date ? a.date < b.date : a.arrival > b.arrival;
  };

  std::vector<Item> heap_;
  uint64_t arrivals_ = 0;
};

}  // namespace fossick
