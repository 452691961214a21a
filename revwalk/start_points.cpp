#include "revwalk/start_points.hpp"

#include <algorithm>

namespace fossick {

std::vector<const Commit*> StartPoints::take(ObjectReader& reader, const WalkRules& rules,
                                             const Commit& walk, size_t spared, size_t count) {
  while (!seeds_.empty() && seeds_.front()->date() >= walk.date()) seeds_.pop_front();
  const size_t needed = spared + count + 1;
  while ((seeds_.size() < needed || seeds_[needed - 1]->date() < horizon_) &&
         sample_more(reader, rules, walk)) {
  }
  if (seeds_.size() < spared + 2) return {};
  const auto first = seeds_.begin() + static_cast<ptrdiff_t>(spared);
  const auto last = seeds_.begin() + static_cast<ptrdiff_t>(std::min(needed, seeds_.size()) - 1);
  std::vector<const Commit*> taken(first, last + 1);
  seeds_.erase(first, last);
  return taken;
}

// Goes on where it left off, or else where the walk is, which may be in another pack.
bool StartPoints::sample_more(ObjectReader& reader, const WalkRules& rules, const Commit& walk) {
  constexpr size_t kSamplesAtOnce = 8;
  std::vector<ObjectId> ids;
  if (horizon_ < walk.date()) ids = reader.sample_commits_after(last_sample_, kSamplesAtOnce);
  if (ids.empty()) ids = reader.sample_commits_after(walk.id(), kSamplesAtOnce);

  std::vector<uint64_t> dates;
  bool has_new = false;
  for (const ObjectId& id : ids) {
    const Result<const Commit*> seed = rules.table->load(reader, id, rules.inspector);
    if (!seed.ok()) continue;
    const uint64_t date = dates.emplace_back((*seed)->date());
    if (date >= walk.date() || !sampled_.insert(*seed).second) continue;
    seeds_.insert(std::ranges::upper_bound(seeds_, date, std::greater(), &Commit::date), *seed);
    has_new = true;
  }
  if (dates.empty()) return false;
  // The median, since a pack puts some commits, such as tagged ones, far out of order.
  std::ranges::sort(dates);
  horizon_ = dates[dates.size() / 2];
  last_sample_ = ids.back();
  return has_new;
}

}  // namespace fossick
