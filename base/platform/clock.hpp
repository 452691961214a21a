#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <ctime>

namespace fossick {

using Clock = std::chrono::steady_clock;

// If set, replaces the real clock. Tests use it to interrupt work at every step.
inline std::atomic<Clock::time_point (*)()> clock_for_testing = nullptr;

inline Clock::time_point monotonic_now() {
  const auto replacement = clock_for_testing.load(std::memory_order_relaxed);
  return replacement == nullptr ? Clock::now() : replacement();
}

// Between seconds since 1970 and the calendar of the process's time zone. Only commands use these.
std::tm local_calendar(int64_t seconds);
int64_t local_seconds(std::tm calendar);

}  // namespace fossick
