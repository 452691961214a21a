#include "frontends/cli/print/date_format.hpp"

#include <array>
#include <chrono>

#include "base/platform/clock.hpp"
#include "base/strings.hpp"
#include "frontends/cli/typed/typed_date.hpp"

namespace fossick {
namespace {

int64_t offset_of(int32_t zone) { return int64_t{zone} / 100 * 3600 + int64_t{zone} % 100 * 60; }

std::tm calendar_of(const CommitTime& time) {
  constexpr uint64_t kLastSecond = 253'402'300'799;  // Of the year 9999.
  const std::chrono::sys_seconds moment{std::chrono::seconds(
      static_cast<int64_t>(std::min(time.seconds, kLastSecond)) + offset_of(time.zone))};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day date(midnight);
  const auto seconds = static_cast<int>((moment - midnight).count());
  std::tm calendar{};
  calendar.tm_year = static_cast<int>(date.year()) - 1900;
  calendar.tm_mon = static_cast<int>(static_cast<unsigned>(date.month())) - 1;
  calendar.tm_mday = static_cast<int>(static_cast<unsigned>(date.day()));
  calendar.tm_wday = static_cast<int>(std::chrono::weekday(midnight).c_encoding());
  calendar.tm_yday =
      static_cast<int>((midnight - std::chrono::sys_days(date.year() / 1 / 1)).count());
  calendar.tm_hour = seconds / 3600;
  calendar.tm_min = seconds / 60 % 60;
  calendar.tm_sec = seconds % 60;
  return calendar;
}

std::string two_digits(int number) {
  return {static_cast<char>('0' + number / 10 % 10), static_cast<char>('0' + number % 10)};
}
std::string_view weekday_of(const std::tm& day) {
  return std::string_view("SunMonTueWedThuFriSat").substr(3 * static_cast<size_t>(day.tm_wday), 3);
}
std::string_view month_of(const std::tm& day) {
  return std::string_view("JanFebMarAprMayJunJulAugSepOctNovDec")
      .substr(3 * static_cast<size_t>(day.tm_mon), 3);
}

std::string time_ago(uint64_t then) {
  const auto now = static_cast<uint64_t>(seconds_now());
  if (then > now) return "in the future";
  const uint64_t minutes = (now - then + 30) / 60;
  const uint64_t hours = (minutes + 30) / 60;
  const uint64_t days = (hours + 12) / 24;
  const uint64_t months = (days * 24 + 365) / 730;
  const auto ago = [](uint64_t count, std::string_view unit) {
    return counted(count, unit) + " ago";
  };
  if (now - then < 90) return ago(now - then, "second");
  if (minutes < 90) return ago(minutes, "minute");
  if (hours < 36) return ago(hours, "hour");
  if (days < 14) return ago(days, "day");
  if (days < 70) return ago((days + 3) / 7, "week");
  if (days < 365) return ago((days + 15) / 30, "month");
  if (days >= 1825) return ago((days + 183) / 365, "year");
  return months % 12 == 0 ? ago(months / 12, "year")
                          : concat(counted(months / 12, "year"), ", ", ago(months % 12, "month"));
}

// The nearer a date, the less is said of its day, and the more of its time.
std::string for_humans(const CommitTime& time, const std::tm& day) {
  const CommitTime now = in_local_zone(seconds_now());
  const std::tm today = calendar_of(now);
  if (day.tm_year != today.tm_year)
    return concat(month_of(day), ' ', day.tm_mday, ' ', day.tm_year + 1900);
  const int days_ago = day.tm_mon == today.tm_mon ? today.tm_mday - day.tm_mday : -1;
  if (days_ago == 0) return time_ago(time.seconds);
  const std::string clock = concat(two_digits(day.tm_hour), ':', two_digits(day.tm_min));
  if (days_ago < 0 || days_ago >= 5)
    return concat(weekday_of(day), ' ', month_of(day), ' ', day.tm_mday, ' ', clock);
  return concat(weekday_of(day), ' ', clock,
                time.zone == now.zone ? "" : ' ' + zone_text(time.zone));
}

std::string by_pattern(const DateFormat& format, const CommitTime& time) {
  std::string pattern = " ";  // So that an empty result can be told from one that does not fit.
  for (std::string_view rest = format.pattern; !rest.empty();) {
    const std::string_view part = rest.substr(0, rest.starts_with('%') ? 2 : 1);
    rest.remove_prefix(part.size());
    if (part == "%z")
      pattern += zone_text(time.zone);
    else if (part == "%s")
      append(pattern, time.seconds);
    else if (part != "%Z" || format.is_local)
      pattern += part;
  }
  const std::tm calendar =
      format.is_local ? local_calendar(static_cast<int64_t>(time.seconds)) : calendar_of(time);
  std::string text(128 * pattern.size(), '\0');
  text.resize(std::strftime(text.data(), text.size(), pattern.c_str(), &calendar));
  return text.erase(0, 1);
}

}  // namespace

std::string zone_text(int32_t zone) {
  const std::string digits = concat(std::abs(int64_t{zone}));
  return concat(zone < 0 ? '-' : '+', std::string(4 - std::min<size_t>(4, digits.size()), '0'),
                digits);
}

CommitTime in_local_zone(int64_t seconds) {
  const auto minutes = static_cast<int32_t>(local_calendar(seconds).tm_gmtoff / 60);
  return {static_cast<uint64_t>(seconds), minutes / 60 * 100 + minutes % 60};
}

Result<DateFormat> DateFormat::parse(std::string_view name) {
  constexpr auto kNames =
      std::to_array<std::pair<std::string_view, Kind>>({{"default", Kind::kDefault},
                                                        {"relative", Kind::kRelative},
                                                        {"iso", Kind::kIso},
                                                        {"iso8601", Kind::kIso},
                                                        {"iso-strict", Kind::kIsoStrict},
                                                        {"iso8601-strict", Kind::kIsoStrict},
                                                        {"rfc", Kind::kRfc},
                                                        {"rfc2822", Kind::kRfc},
                                                        {"short", Kind::kShort},
                                                        {"raw", Kind::kRaw},
                                                        {"unix", Kind::kUnix},
                                                        {"human", Kind::kHuman},
                                                        {"format", Kind::kCustom}});
  const bool has_pattern = name.contains(':');
  std::string_view word = name == "local" ? "default-local" : take_until(name, ':');
  const bool is_local = skip_suffix(word, "-local");
  const auto* known = std::ranges::find(kNames, word, &decltype(kNames)::value_type::first);
  if (known == kNames.end() || has_pattern != (known->second == Kind::kCustom))
    return invalid("unknown date format '", word, "'");
  return DateFormat{known->second, is_local, std::string(name)};
}

std::string DateFormat::of(const std::optional<CommitTime>& time) const {
  if (!time) return "";
  if (kind == Kind::kUnix) return concat(time->seconds);
  if (kind == Kind::kRelative) return time_ago(time->seconds);
  const CommitTime shown = is_local ? in_local_zone(static_cast<int64_t>(time->seconds)) : *time;
  if (kind == Kind::kRaw) return concat(shown.seconds, ' ', zone_text(shown.zone));
  if (kind == Kind::kIsoStrict) return shown.iso8601().value_or("");
  if (kind == Kind::kCustom) return by_pattern(*this, shown);

  const std::tm day = calendar_of(shown);
  if (kind == Kind::kHuman) return for_humans(shown, day);
  const int year = day.tm_year + 1900;
  const std::string clock =
      concat(two_digits(day.tm_hour), ':', two_digits(day.tm_min), ':', two_digits(day.tm_sec));
  if (kind == Kind::kRfc)
    return concat(weekday_of(day), ", ", day.tm_mday, ' ', month_of(day), ' ', year, ' ', clock,
                  ' ', zone_text(shown.zone));
  if (kind == Kind::kDefault)
    return concat(weekday_of(day), ' ', month_of(day), ' ', day.tm_mday, ' ', clock, ' ', year,
                  is_local ? "" : ' ' + zone_text(shown.zone));
  const std::string date =
      concat(year, '-', two_digits(day.tm_mon + 1), '-', two_digits(day.tm_mday));
  return kind == Kind::kShort ? date : concat(date, ' ', clock, ' ', zone_text(shown.zone));
}

}  // namespace fossick
