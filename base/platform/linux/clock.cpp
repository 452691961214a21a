#include "base/platform/clock.hpp"

namespace fossick {

std::tm local_calendar(int64_t seconds) {
  const time_t time = seconds;
  std::tm calendar{};
  localtime_r(&time, &calendar);
  return calendar;
}

int64_t local_seconds(std::tm calendar) { return std::mktime(&calendar); }

}  // namespace fossick
