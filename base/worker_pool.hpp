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

// Hands out the indexes below `count` to threads, in batches. Thread-safe.
class Batches {
 public:
  Batches(size_t count, size_t batch) : count_(count), batch_(batch) {}

  // The number of batches beyond the first, which is how many helper threads could get one.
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
  // `threads` counts the caller's own thread, so a pool of 1 starts no workers.
  explicit WorkerPool(size_t threads) : max_helpers_(threads - 1) {}
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  ~WorkerPool();

  // The calling thread's number within its pool, from 1, or 0 if it is not a worker.
  static size_t worker_number();

  size_t max_helpers() const { return max_helpers_; }

  // Runs `lead` on this thread, and `help` on up to `helpers` workers as they become free. Waits
  // for every `help` that started, and rethrows any exception. `lead` must be able to finish alone,
  // since run() does not wait for workers that another call keeps busy.
  void run(size_t helpers, FunctionRef<void()> lead, FunctionRef<void()> help);

  // Calls `visit` with each index below `count`. Threads take `batch` adjacent indexes at a time.
  void for_each(size_t count, size_t batch, FunctionRef<void(size_t)> visit);

  // Queues a task that nobody waits for, and that may never run. The task must own what it needs,
  // and return as soon as has_work_waiting(). Its exceptions are dropped.
  void run_in_spare_time(std::function<void()> task);
  bool has_work_waiting() const { return has_work_waiting_.load(std::memory_order_relaxed); }

 private:
  struct Job {
    FunctionRef<void()> help;
    size_t helpers_wanted = 0;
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
  std::atomic<bool> has_work_waiting_ = false;  // More work than idle workers can take.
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
