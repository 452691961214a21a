#pragma once

#include "revwalk/date_queue.hpp"
#include "revwalk/start_points.hpp"

namespace fossick {

// Spreads one walk over several cores, although a commit's id is only known from its child.
//
// Workers start at commits that the walk will reach later (see StartPoints), and follow the walk's
// own rules. They only fill the CommitTable and the PathFilter, so they change no result.
class WalkAhead {
 public:
  // `rules` is borrowed.
  explicit WalkAhead(const WalkRules& rules) : rules_(rules) {}

  // The walk calls this every few steps. Workers go on for a while after the last call, even
  // between pages, but take at most three times as many steps as the walk has.
  void report(const ObjectReader& reader, const Commit& position, size_t steps);

  void stop() { job_.stop(); }

 private:
  // The part of history that one worker walks, down to `end_date`. The queue is kept, since the
  // worker's next stretch often begins where the last one ended.
  struct Stretch {
    DateQueue queue;
    HashSet<const Commit*> seen;
    uint64_t end_date = UINT64_MAX;

    void enqueue(Commit::List commits);
  };

  // The total number of steps that the workers may have taken by now.
  size_t allowance() const;
  void run_worker(ObjectReader& reader);
  bool step(ObjectReader& reader, Stretch& stretch);
  bool begin_stretch(ObjectReader& reader, Stretch& stretch, const Commit& walk);

  const WalkRules& rules_;
  size_t next_start_ = 96;  // The step at which to add a worker. Shorter walks need none.
  std::atomic<const Commit*> walk_ = nullptr;
  std::atomic<size_t> walk_steps_ = 0;
  std::atomic<size_t> steps_taken_ = 0;
  Mutex mutex_;
  StartPoints start_points_ GUARDED_BY(mutex_);
  std::vector<Stretch> paused_ GUARDED_BY(mutex_);
  BackgroundJob job_;
};

}  // namespace fossick
