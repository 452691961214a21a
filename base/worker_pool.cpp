#include "base/worker_pool.hpp"

#include <algorithm>
#include <system_error>

namespace fossick {
namespace {

size_t& this_worker_number() {
  thread_local size_t number = 0;
  return number;
}

std::exception_ptr run_catching(FunctionRef<void()> task) {
  try {
    task();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

size_t WorkerPool::worker_number() { return this_worker_number(); }

WorkerPool::~WorkerPool() {
  std::vector<std::unique_ptr<Thread>> joined_last;
  const Lock lock(mutex_);
  stopping_ = true;
  note_demand();
  job_posted_.notify_all();
  joined_last.swap(workers_);
}

void WorkerPool::run(size_t helpers, FunctionRef<void()> lead, FunctionRef<void()> help) {
  Job job{.help = help, .helpers_wanted = std::min(helpers, max_helpers_)};
  if (job.helpers_wanted == 0) {
    lead();
    return;
  }
  post(job);
  const std::exception_ptr exception = run_catching(lead);
  withdraw(job);
  if (exception || job.exception) std::rethrow_exception(exception ? exception : job.exception);
}

void WorkerPool::for_each(size_t count, size_t batch, FunctionRef<void(size_t)> visit) {
  Batches batches(count, batch);
  const auto work = [&] {
    batches.take_all([visit](size_t index) {
      visit(index);
      return true;
    });
  };
  run(batches.spare(), work, work);
}

void WorkerPool::run_in_spare_time(std::function<void()> task) {
  {
    const Lock lock(mutex_);
    start_workers(std::min(busy_ + spare_tasks_.size() + 1, max_helpers_));
    if (!workers_.empty()) spare_tasks_.push_back(std::move(task));
    note_demand();
  }
  job_posted_.notify_one();
}

// A sandbox may forbid threads. run() then does all the work in `lead`.
void WorkerPool::start_workers(size_t count) {
  workers_.reserve(max_helpers_);
  while (workers_.size() < count) {
    auto worker = start_thread([this, number = workers_.size() + 1] {
      this_worker_number() = number;
      work();
    });
    if (!worker) return;
    workers_.push_back(std::move(worker));
  }
}

void WorkerPool::note_demand() {
  size_t wanted = spare_tasks_.size();
  for (const Job* job : open_jobs_) wanted += job->helpers_wanted;
  has_work_waiting_.store(stopping_ || busy_ + wanted > workers_.size(), std::memory_order_relaxed);
}

void WorkerPool::post(Job& job) {
  {
    const Lock lock(mutex_);
    start_workers(std::min(busy_ + job.helpers_wanted, max_helpers_));
    open_jobs_.push_back(&job);
    note_demand();
  }
  job_posted_.notify_all();
}

void WorkerPool::withdraw(Job& job) {
  const Lock lock(mutex_);
  std::erase(open_jobs_, &job);
  note_demand();
  while (job.running > 0) helper_left_.wait(mutex_);
}

std::exception_ptr WorkerPool::run_unlocked(FunctionRef<void()> task) {
  ++busy_;
  note_demand();
  std::exception_ptr exception;
  {
    const Unlock unlock(mutex_);
    exception = run_catching(task);
  }
  --busy_;
  return exception;
}

void WorkerPool::work() {
  const Lock lock(mutex_);
  while (!stopping_) {
    if (!open_jobs_.empty()) {
      Job& job = *open_jobs_.front();
      if (--job.helpers_wanted == 0) open_jobs_.erase(open_jobs_.begin());
      ++job.running;
      if (std::exception_ptr exception = run_unlocked(job.help))
        job.exception = std::move(exception);
      if (--job.running == 0) helper_left_.notify_all();
    } else if (!spare_tasks_.empty()) {
      std::function<void()> task = std::move(spare_tasks_.front());
      spare_tasks_.pop_front();
      run_unlocked([&task] { std::exchange(task, nullptr)(); });
    } else {
      job_posted_.wait(mutex_);
    }
  }
}

}  // namespace fossick
