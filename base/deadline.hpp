#pragma once

#include <atomic>

#include "base/platform/clock.hpp"
#include "base/result.hpp"

namespace fossick {

// The time at which work must stop. Every loop that repository data can prolong checks one.
class Deadline {
 public:
  // Never passes.
  Deadline() = default;

  // Passes after `timeout`, or once `cancelled` is set. The flag may be null, and is borrowed.
  Deadline(Clock::duration timeout, const std::atomic<bool>* cancelled)
      : end_(monotonic_now() + timeout), cancelled_(cancelled) {}

  // Fails with kCancelled or kTimeout.
  Status check() const {
    if (cancelled_ != nullptr && cancelled_->load(std::memory_order_relaxed)) [[unlikely]] {
      return Error(ErrorKind::kCancelled, "the call was cancelled");
    }
    if (end_ != Clock::time_point::max() && monotonic_now() >= end_) [[unlikely]] {
      return Error(ErrorKind::kTimeout, "the deadline passed");
    }
    return {};
  }

  // A deadline at half of the remaining time, so that optional work leaves time for the rest.
  Deadline halfway() const { return {(end_ - monotonic_now()) / 2, cancelled_}; }

  // The same time with another cancellation flag, for work that may outlive the call.
  Deadline cancelled_by(const std::atomic<bool>& flag) const {
    Deadline copy = *this;
    copy.cancelled_ = &flag;
    return copy;
  }

 private:
  Clock::time_point end_ = Clock::time_point::max();
  const std::atomic<bool>* cancelled_ = nullptr;
};

}  // namespace fossick
