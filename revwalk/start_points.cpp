#include "revwalk/start_points.hpp"

#include <algorithm>

namespace fossick {

std::vector<const Commit*> StartPoints::take(ObjectReader& reader, const WalkRules& rules,
                                             const Commit& walk, size_t spared, size_t count) {
  while (!points_.empty() && points_.front()->date() >= walk.date()) points_.pop_front();
  const size_t needed = spared + count + 1;
  while ((points_.size() < needed || points_[needed - 1]->date() < horizon_) &&
         sample_more(reader, rules, walk)) {
  }
  if (points_.size() < spared + 2) return {};
  const auto first = points_.begin() + static_cast<ptrdiff_t>(spared);
  const auto last = points_.begin() + static_cast<ptrdiff_t>(std::min(needed, points_.size()) - 1);
  std::vector<const Commit*> taken(first, last + 1);
  points_.erase(first, last);
  return taken;
}

// Samples after the last sample, or else after the walk's position, which may be in another pack.
bool StartPoints::sample_more(ObjectReader& reader, const WalkRules& rules, const Commit& walk) {
  constexpr size_t kSamplesAtOnce = 8;
  std::vector<ObjectId> ids;
  if (horizon_ < walk.date()) ids = reader.sample_commits_after(last_sample_, kSamplesAtOnce);
  if (ids.empty()) ids = reader.sample_commits_after(walk.id(), kSamplesAtOnce);

  std::vector<uint64_t> dates;
  bool has_new = false;
  for (const ObjectId& id : ids) {
    const Result<const Commit*> point = rules.table->load(reader, id, rules.inspector);
    if (!point.ok()) continue;
    const uint64_t date = dates.emplace_back((*point)->date());
    if (date >= walk.date() || !sampled_.insert(*point).second) continue;
    points_.insert(std::ranges::upper_bound(points_, date, std::greater(), &Commit::date), *point);
    has_new = true;
  }
  if (dates.empty()) return false;
  // Use the median date, since a pack puts some commits, such as tagged ones, far out of order.
  std::ranges::sort(dates);
  horizon_ = dates[dates.size() / 2];
  last_sample_ = ids.back();
  return has_new;
}

}  // namespace fossick
