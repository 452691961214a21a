#pragma once

#include <deque>
#include <vector>

#include "revwalk/walk_rules.hpp"

namespace fossick {

// Commits that a walk will probably reach later, where WalkAhead's workers can start. A pack stores
// commits nearly newest first, so they are sampled on demand from after the walk's position.
class StartPoints {
 public:
  // Removes and returns up to `count` points, newest first, skipping the `spared` nearest, which
  // the walk will reach itself. One more point follows them in the result but is not removed: the
  // next worker may start there. Empty if there are too few points.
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
