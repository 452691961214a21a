#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "base/result.hpp"

namespace fossick {

// When work must stop. Every loop that a repository's data can prolong checks one.
class Deadline {
 public:
  using Clock = std::chrono::steady_clock;

  // Never passes.
  Deadline() = default;

  // Passes after `timeout`, or once `cancelled` is set. The flag may be null, and is borrowed.
  Deadline(Clock::duration timeout, const std::atomic<bool>* cancelled)
      : end_(Clock::now() + timeout), cancelled_(cancelled) {}

  // Fails with kCancelled or kTimeout.
  Status check() const {
    if (cancelled_ != nullptr && cancelled_->load(std::memory_order_relaxed)) [[unlikely]] {
      return Error(ErrorKind::kCancelled, "the call was cancelled");
    }
    if (Clock::now() >= end_) [[unlikely]] {
      return Error(ErrorKind::kTimeout, "the deadline passed");
    }
    return {};
  }

  // A deadline for optional work, which leaves half of the remaining time for the rest.
  Deadline halfway() const { return {(end_ - Clock::now()) / 2, cancelled_}; }

  // The same moment with another flag, for work that may outlive the call.
  Deadline cancelled_by(const std::atomic<bool>& flag) const {
    return {end_ - Clock::now(), &flag};
  }

  // Waits for a lock that another call may hold for long.
  Result<std::unique_lock<std::timed_mutex>> lock(std::timed_mutex& mutex) const {
    // The system clock, because ThreadSanitizer does not see waits on the steady one.
    constexpr std::chrono::milliseconds kPoll(5);
    while (!mutex.try_lock_until(std::chrono::system_clock::now() + kPoll)) TRY(check());
    return std::unique_lock(mutex, std::adopt_lock);
  }

 private:
  Clock::time_point end_ = Clock::time_point::max();
  const std::atomic<bool>* cancelled_ = nullptr;
};

}  // namespace fossick
