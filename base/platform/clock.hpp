#pragma once

#include <atomic>
#include <chrono>

namespace fossick {

using Clock = std::chrono::steady_clock;

// If set, replaces the real clock. Tests use it to interrupt work at every step.
inline std::atomic<Clock::time_point (*)()> clock_for_testing = nullptr;

inline Clock::time_point monotonic_now() {
  const auto replacement = clock_for_testing.load(std::memory_order_relaxed);
  return replacement == nullptr ? Clock::now() : replacement();
}

}  // namespace fossick
