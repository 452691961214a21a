#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <functional>
#include <vector>

#include "base/function_ref.hpp"
#include "base/mutex.hpp"
#include "base/platform/threads.hpp"

namespace fossick {

// Deals out the indexes below a count, in batches. Thread-safe.
class Batches {
 public:
  Batches(size_t count, size_t batch) : count_(count), batch_(batch) {}

  // How many threads beside the first could get a batch.
  size_t spare() const { return count_ == 0 ? 0 : (count_ - 1) / batch_; }

  // Calls `visit` with each index of each batch that this thread gets, until it returns false.
  template <class Visit>
  void take_all(const Visit& visit) {
    for (size_t begin = next_.fetch_add(batch_); begin < count_; begin = next_.fetch_add(batch_)) {
      for (size_t i = begin; i < std::min(begin + batch_, count_); ++i) {
        if (!visit(i)) return;
      }
    }
  }

  void stop() { next_ = count_; }

 private:
  const size_t count_;
  const size_t batch_;
  std::atomic<size_t> next_ = 0;
};

// Threads that help whichever call has work to share. They start on first use. Thread-safe.
class WorkerPool {
 public:
  // `threads` includes the caller's own, so 1 never starts any.
  explicit WorkerPool(size_t threads) : max_helpers_(threads - 1) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // Numbers the workers of a pool from 1. It is 0 on any other thread.
  static size_t worker_number();

  size_t max_helpers() const { return max_helpers_; }

  // Runs `lead` here, and meanwhile `help` on up to `helpers` workers, as they become free.
  // Returns when all that started have ended, and rethrows what they threw. `lead` must be able to
  // finish alone: no call waits for a worker that another call keeps busy.
  void run(size_t helpers, FunctionRef<void()> lead, FunctionRef<void()> help);

  // Calls `visit` with each index below `count`. Threads take `batch` neighbours at a time.
  void for_each(size_t count, size_t batch, FunctionRef<void(size_t)> visit);

  // Queues work that nobody waits for, and that may never run. It owns what it needs, and returns
  // as soon as has_work_waiting(). What it throws is dropped.
  void run_in_spare_time(std::function<void()> task);
  bool has_work_waiting() const { return has_work_waiting_.load(std::memory_order_relaxed); }

 private:
  struct Job {
    FunctionRef<void()> help;
    size_t vacancies = 0;
    size_t running = 0;
    std::exception_ptr exception;
  };

  void post(Job& job);
  void withdraw(Job& job);
  void work();
  void start_workers(size_t count) REQUIRES(mutex_);
  void note_demand() REQUIRES(mutex_);
  std::exception_ptr run_unlocked(FunctionRef<void()> task) REQUIRES(mutex_);

  const size_t max_helpers_;
  std::atomic<bool> has_work_waiting_ = false;  // More than the idle workers can take.
  Mutex mutex_;                                 // Also guards every posted job.
  Condition job_posted_;
  Condition helper_left_;
  std::vector<Job*> open_jobs_ GUARDED_BY(mutex_);
  std::deque<std::function<void()>> spare_tasks_ GUARDED_BY(mutex_);
  std::vector<std::unique_ptr<Thread>> workers_ GUARDED_BY(mutex_);
  size_t busy_ GUARDED_BY(mutex_) = 0;
  bool stopping_ GUARDED_BY(mutex_) = false;
};

}  // namespace fossick
