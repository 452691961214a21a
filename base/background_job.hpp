#pragma once

#include <memory>

#include "base/mutex.hpp"
#include "base/worker_pool.hpp"

namespace fossick {

// Work that a pool's threads do in their spare time, and that no call waits for. The work must only
// fill memos, so that it cannot change an answer. One thread owns the job. Declare the job after
// everything that the work uses, since its destructor stops the workers.
class BackgroundJob {
 public:
  BackgroundJob() = default;
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob() { stop(); }

  // The number of workers that are running or waiting for a thread.
  size_t workers() const { return state_ ? state_->workers.load(std::memory_order_relaxed) : 0; }

  // `work` may never run. It must return once its deadline passes or the pool has_work_waiting().
  void add_worker(WorkerPool& pool, const Deadline& deadline,
                  std::function<void(const Deadline&)> work);

  // Interrupts the workers, and waits for those that are running.
  void stop();

 private:
  // Shared with the workers, since one that has not started yet may outlive the job.
  struct State {
    std::atomic<size_t> workers = 0;
    std::atomic<bool> is_stopped = false;
    Mutex mutex;
    Condition worker_left;
    size_t running GUARDED_BY(mutex) = 0;
  };

  std::shared_ptr<State> state_;
};

}  // namespace fossick
