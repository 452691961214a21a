#include "revwalk/walk_ahead.hpp"

namespace fossick {

void WalkAhead::Stretch::enqueue(Commit::List commits) {
  for (const Commit* commit : commits) {
    if (seen.insert(commit).second) queue.push(*commit);
  }
}

void WalkAhead::report(const ObjectReader& reader, const Commit& position, size_t steps) {
  constexpr size_t kStepsPerStart = 64;
  walk_.store(&position, std::memory_order_release);
  walk_steps_.store(steps, std::memory_order_relaxed);
  if (steps < next_start_ || job_.workers() >= reader.pool().max_helpers() || rules_.is_cheap())
    return;
  next_start_ = steps + kStepsPerStart;
  if (steps_taken_.load(std::memory_order_relaxed) + kStepsPerStart > allowance()) return;
  reader.work_in_background(job_, Deadline(), [this](ObjectReader& own) { run_worker(own); });
}

size_t WalkAhead::allowance() const {
  const size_t steps = walk_steps_.load(std::memory_order_relaxed);
  return steps + std::min(2 * steps, 8 * kKiB);
}

void WalkAhead::run_worker(ObjectReader& reader) {
  Stretch stretch;
  if (const Lock lock(mutex_); !paused_.empty()) {
    stretch = std::move(paused_.back());
    paused_.pop_back();
  }
  while (reader.has_spare_time() && !rules_.is_cheap() &&
         steps_taken_.load(std::memory_order_relaxed) < allowance() && step(reader, stretch)) {
    steps_taken_.fetch_add(1, std::memory_order_relaxed);
  }
  const Lock lock(mutex_);
  paused_.push_back(std::move(stretch));
}

bool WalkAhead::step(ObjectReader& reader, Stretch& stretch) {
  const Commit& walk = *walk_.load(std::memory_order_acquire);
  if (stretch.queue.empty() || stretch.queue.top().date() <= stretch.end_date ||
      stretch.queue.top().date() >= walk.date()) {
    return begin_stretch(reader, stretch, walk);
  }
  const Commit& commit = stretch.queue.top();
  stretch.queue.pop();
  const Result<WalkRules::Step> step =
      rules_.step(reader, commit, [](const Commit&) { return true; });
  if (step.ok()) stretch.enqueue(step->followed);
  return step.ok();
}

// Starting at a new place means rebuilding trees' delta chains, so stretches grow with the walk.
bool WalkAhead::begin_stretch(ObjectReader& reader, Stretch& stretch, const Commit& walk) {
  const size_t length =
      std::clamp<size_t>(walk_steps_.load(std::memory_order_relaxed) / 512, 2, 16);
  const Lock lock(mutex_);
  const std::vector<const Commit*> points =
      start_points_.take(reader, rules_, walk, length, length);
  if (points.empty()) return false;
  if (stretch.end_date != points.front()->date()) stretch = {};
  stretch.enqueue(std::span(points).first(points.size() - 1));
  stretch.end_date = points.back()->date();
  return true;
}

}  // namespace fossick
