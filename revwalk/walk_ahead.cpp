#include "revwalk/walk_ahead.hpp"

#include <atomic>
#include <mutex>

#include "revwalk/date_queue.hpp"
#include "revwalk/start_points.hpp"

namespace fossick {

// What a walk shares with its scouts, which may outlive it for a moment.
class WalkAhead::Expedition : public std::enable_shared_from_this<Expedition> {
 public:
  Expedition(WalkRules rules, const ObjectReader& reader)
      : rules_(std::move(rules)),
        store_(reader.store()),
        pool_(reader.pool()),
        resting_(pool_.max_helpers()) {}

  void report(const Commit& position, size_t steps) {
    walk_.store(&position, std::memory_order_release);
    walk_steps_.store(steps, std::memory_order_relaxed);
    if (steps < next_sortie_ || out_.load(std::memory_order_relaxed) >= pool_.max_helpers()) return;
    next_sortie_ = steps + kStepsPerSortie;
    if (steps_taken_.load(std::memory_order_relaxed) + kStepsPerSortie > allowance()) return;
    ++out_;
    pool_.run_in_spare_time([self = shared_from_this()] { self->sortie(); });
  }

  void dismiss() { is_over_ = true; }

 private:
  static constexpr size_t kStepsPerSortie = 64;

  // One scout's walk. It keeps its queue, since its next stretch often begins where its last ended.
  struct Scout {
    DateQueue queue;
    HashSet<const Commit*> seen;
    uint64_t end_date = UINT64_MAX;

    bool has_stretch() const { return !queue.empty() && queue.top().date() > end_date; }

    void enqueue(Commit::List commits) {
      for (const Commit* commit : commits) {
        if (seen.insert(commit).second) queue.push(*commit);
      }
    }

    void begin_stretch(Commit::List seeds) {
      if (end_date != seeds.front()->date()) *this = {};
      enqueue(seeds.first(seeds.size() - 1));
      end_date = seeds.back()->date();
    }
  };

  size_t allowance() const {
    const size_t steps = walk_steps_.load(std::memory_order_relaxed);
    return steps + std::min(2 * steps, 8 * kKiB);
  }

  bool should_go_on() const {
    return !is_over_ && !pool_.has_work_waiting() && !rules_.is_cheap() &&
           steps_taken_.load(std::memory_order_relaxed) < allowance();
  }

  void sortie() {
    ObjectReader reader(store_, pool_, Deadline(std::chrono::hours(1), &is_over_));
    std::unique_lock lock(mutex_);
    Scout scout = std::move(resting_.back());
    resting_.pop_back();
    lock.unlock();
    while (should_go_on() && step(reader, scout))
      steps_taken_.fetch_add(1, std::memory_order_relaxed);
    lock.lock();
    resting_.push_back(std::move(scout));
    --out_;
  }

  bool step(ObjectReader& reader, Scout& scout) {
    const Commit& walk = *walk_.load(std::memory_order_acquire);
    if (!scout.has_stretch() || scout.queue.top().date() >= walk.date())
      return take_stretch(reader, scout, walk);
    const Commit& commit = scout.queue.top();
    scout.queue.pop();
    const Result<WalkRules::Step> step =
        rules_.step(reader, commit, [](const Commit&) { return true; });
    if (step.ok()) scout.enqueue(step->followed);
    return step.ok();
  }

  // A scout that starts anew must rebuild chains of trees, so stretches grow with the walk.
  bool take_stretch(ObjectReader& reader, Scout& scout, const Commit& walk) {
    const size_t length =
        std::clamp<size_t>(walk_steps_.load(std::memory_order_relaxed) / 512, 2, 16);
    const std::lock_guard lock(mutex_);
    const std::vector<const Commit*> seeds = seeds_.take(reader, rules_, walk, length, length);
    if (seeds.empty()) return false;
    scout.begin_stretch(seeds);
    return true;
  }

  const WalkRules rules_;
  const ObjectStore& store_;
  WorkerPool& pool_;
  size_t next_sortie_ = 0;  // Only the walk uses this.
  std::atomic<const Commit*> walk_ = nullptr;
  std::atomic<size_t> walk_steps_ = 0;
  std::atomic<size_t> steps_taken_ = 0;
  std::atomic<size_t> out_ = 0;
  std::atomic<bool> is_over_ = false;
  std::mutex mutex_;  // Guards all below.
  StartPoints seeds_;
  std::vector<Scout> resting_;
};

void WalkAhead::report(const ObjectReader& reader, const Commit& position, size_t steps) {
  constexpr size_t kStepsAlone = 96;
  if (steps < kStepsAlone || reader.pool().max_helpers() == 0 || rules_.is_cheap()) return;
  if (!expedition_) expedition_ = std::make_shared<Expedition>(rules_, reader);
  expedition_->report(position, steps);
}

void WalkAhead::dismiss() {
  if (expedition_) std::exchange(expedition_, nullptr)->dismiss();
}

}  // namespace fossick
