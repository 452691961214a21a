#pragma once

#include "revwalk/date_queue.hpp"
#include "revwalk/start_points.hpp"

namespace fossick {

// Spreads one walk over several cores, although each commit is only known from its child.
//
// Workers start at commits that the walk will reach later (see StartPoints), and go by the walk's
// own rules. They only fill the table and the filter, so they change no result.
class WalkAhead {
 public:
  // `rules` is borrowed.
  explicit WalkAhead(const WalkRules& rules) : rules_(rules) {}

  // The walk calls this every few steps. Workers go on for a while after its last call, even
  // between pages, but never much further ahead than the walk has come.
  void report(const ObjectReader& reader, const Commit& position, size_t steps);

  void stop() { job_.stop(); }

 private:
  // One worker's walk. It keeps its queue, since its next stretch often begins where its last
  // ended.
  struct Stretch {
    DateQueue queue;
    HashSet<const Commit*> seen;
    uint64_t end_date = UINT64_MAX;

    void enqueue(Commit::List commits);
  };

  // How many steps the workers may have taken by now.
  size_t allowance() const;
  void run_worker(ObjectReader& reader);
  bool step(ObjectReader& reader, Stretch& stretch);
  bool begin_stretch(ObjectReader& reader, Stretch& stretch, const Commit& walk);

  const WalkRules& rules_;
  size_t next_start_ = 96;  // A shorter walk has ended before a worker could help.
  std::atomic<const Commit*> walk_ = nullptr;
  std::atomic<size_t> walk_steps_ = 0;
  std::atomic<size_t> steps_taken_ = 0;
  Mutex mutex_;
  StartPoints start_points_ GUARDED_BY(mutex_);
  std::vector<Stretch> paused_ GUARDED_BY(mutex_);
  BackgroundJob job_;
};

}  // namespace fossick
