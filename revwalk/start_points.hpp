#pragma once

#include <deque>
#include <vector>

#include "revwalk/walk_rules.hpp"

namespace fossick {

// Commits that a walk will probably reach later. A pack stores commits nearly newest first, so they
// are a sample of those stored after the walk's position, taken as it is needed.
class StartPoints {
 public:
  // Takes up to `count` points, newest first, leaving the nearest `spared` to the walk itself.
  // After them comes one more, which is not taken: where the next worker may start. Empty if there
  // are none.
  std::vector<const Commit*> take(ObjectReader& reader, const WalkRules& rules, const Commit& walk,
                                  size_t spared, size_t count);

 private:
  bool sample_more(ObjectReader& reader, const WalkRules& rules, const Commit& walk);

  std::deque<const Commit*> points_;  // Newest first.
  HashSet<const Commit*> sampled_;
  ObjectId last_sample_;
  uint64_t horizon_ = UINT64_MAX;  // Sampling has reached about this date.
};

}  // namespace fossick
