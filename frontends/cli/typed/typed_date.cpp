#include "frontends/cli/typed/typed_date.hpp"

#include <array>
#include <chrono>

#include "base/bytes.hpp"
#include "base/platform/clock.hpp"
#include "base/platform/folder.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr int kDay = 24 * 3600;

// The place of the name that `word` begins, if it has at least three letters.
std::optional<int> place_among(std::string_view word, std::string_view names) {
  for (int place = 0; word.size() >= 3 && !names.empty(); ++place) {
    if (take_until(names, ' ').starts_with(word)) return place;
  }
  return std::nullopt;
}

class DateReader {
 public:
  DateReader(std::string_view text, int64_t now)
      : rest_(text), now_(now), calendar_(local_calendar(now)) {}

  std::optional<int64_t> read() {
    while (!rest_.empty()) {
      const bool is_zone = has_time_ && rest_.size() > 2 && (rest_[0] == '+' || rest_[0] == '-') &&
                           is_digit(rest_[1]);
      if (is_zone) {
        read_zone();
      } else if (is_digit(rest_.front())) {
        if (!read_numbers()) return std::nullopt;
      } else if (is_letter(rest_.front())) {
        const auto size =
            static_cast<size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
        if (!read_word(rest_.substr(0, size))) return std::nullopt;
        rest_.remove_prefix(size);
      } else {
        rest_.remove_prefix(1);
      }
    }
    place_count();
    if (!has_time_ || !year_ || !month_ || !day_ || is_relative_) return settle();
    calendar_.tm_isdst = -1;
    if (!zone_) return settle();
    const std::chrono::sys_days day = std::chrono::year(*year_) / (*month_ + 1) / *day_;
    return std::chrono::sys_seconds(day).time_since_epoch().count() + calendar_.tm_hour * 3600 +
           calendar_.tm_min * 60 + calendar_.tm_sec - *zone_;
  }

 private:
  int take_number() {
    int number = INT32_MAX;
    rest_ = {std::from_chars(rest_.begin(), rest_.end(), number).ptr, rest_.end()};
    return number;
  }

  void read_zone() {
    const int sign = take_byte(rest_) == '-' ? -1 : 1;
    const size_t before = rest_.size();
    const int digits = take_number() % 10'000;
    int minutes = before - rest_.size() > 2 ? digits / 100 * 60 + digits % 100 : digits * 60;
    if (rest_.size() > 1 && is_digit(rest_[1]) && skip_prefix(rest_, ":"))
      minutes += take_number() % 60;
    zone_ = sign * minutes * 60;
  }

  // One number, or up to three that a sign joins: a time, or a day.
  bool read_numbers() {
    constexpr int kLargest = 1'000'000;
    place_count();
    std::vector<int> parts = {take_number()};
    const char sign = rest_.empty() ? ' ' : rest_.front();
    while (std::string_view(":-/.").contains(sign) && parts.size() < 3 && rest_.size() > 1 &&
           rest_.front() == sign && is_digit(rest_[1])) {
      rest_.remove_prefix(1);
      parts.push_back(take_number());
    }
    if (parts.size() == 1) {
      count_ = parts.front();
      return count_ < kLargest;
    }
    if (sign == ':') {
      set_time(parts[0], parts[1], parts.size() > 2 ? parts[2] : 0);
      if (skip_prefix(rest_, ".")) rest_ = trim_start(rest_, "0123456789");
      return parts[0] <= 24 && parts[1] < 60 && calendar_.tm_sec <= 60;
    }
    if (parts.size() < 3) return false;
    const bool ends_with_year = parts[0] <= 70;
    if (ends_with_year) std::ranges::rotate(parts, parts.begin() + 2);
    if (parts[1] > 12 || (ends_with_year && sign == '.' && parts[2] <= 12))
      std::swap(parts[1], parts[2]);
    year_ = parts[0] >= 100 ? parts[0] : parts[0] + (parts[0] > 70 ? 1900 : 2000);
    month_ = parts[1] - 1;
    day_ = parts[2];
    return year_ >= 1970 && year_ < 2100 && month_ >= 0 && month_ < 12 && day_ > 0 && day_ < 32;
  }

  void set_time(int hour, int minute = 0, int second = 0) {
    calendar_.tm_hour = hour;
    calendar_.tm_min = minute;
    calendar_.tm_sec = second;
    has_time_ = true;
  }

  // A number that no unit followed is the first of a day, a month and a year that it can be.
  void place_count() {
    const int number = std::exchange(count_, 0);
    if (number == 0) return;
    if (!day_ && number < 32) {
      day_ = number;
    } else if (!month_ && number < 13) {
      month_ = number - 1;
    } else if (!year_ && number >= 1970 && number < 2100) {
      year_ = number;
    }
  }

  // Fills in what is missing, and goes back by `seconds`.
  int64_t settle(int64_t seconds = 0) {
    const std::tm today = local_calendar(now_);
    calendar_.tm_mday = day_.value_or(today.tm_mday);
    calendar_.tm_mon = month_.value_or(today.tm_mon);
    calendar_.tm_year =
        year_ ? *year_ - 1900 : today.tm_year - (calendar_.tm_mon > today.tm_mon ? 1 : 0);
    const int64_t time = local_seconds(calendar_) - seconds;
    calendar_ = local_calendar(time);
    year_ = calendar_.tm_year + 1900;
    month_ = calendar_.tm_mon;
    day_ = calendar_.tm_mday;
    return time;
  }

  bool read_unit(std::string_view word) {
    constexpr auto kUnits = std::to_array<std::pair<std::string_view, int>>({{"second", 1},
                                                                             {"minute", 60},
                                                                             {"hour", 3600},
                                                                             {"day", kDay},
                                                                             {"week", 7 * kDay},
                                                                             {"month", 0},
                                                                             {"year", 0}});
    const std::optional<int> weekday =
        place_among(word, "sunday monday tuesday wednesday thursday friday saturday");
    skip_suffix(word, "s");
    const auto* unit = std::ranges::find(kUnits, word, &decltype(kUnits)::value_type::first);
    if (!weekday && unit == kUnits.end()) return false;
    const int count = std::exchange(count_, 0);
    if (count == 0) return true;
    is_relative_ = true;
    settle(weekday ? int64_t{kDay} * ((calendar_.tm_wday - *weekday + 6) % 7 + 1 + 7 * (count - 1))
                   : int64_t{unit->second} * count);
    if (word == "year") *year_ -= count;
    if (word == "month") {
      const int months = std::max(0, *year_ * 12 + *month_ - count);
      year_ = months / 12;
      month_ = months % 12;
    }
    return true;
  }

  bool read_word(std::string_view word) {
    static const std::vector<std::string_view> numbers =
        split("last one two three four five six seven eight nine ten", ' ');
    if (const auto month = place_among(word,
                                       "january february march april may june july august "
                                       "september october november december")) {
      month_ = month;
    } else if (const auto number = std::ranges::find(numbers, word); number != numbers.end()) {
      count_ = std::max(1, static_cast<int>(number - numbers.begin()));
    } else if (word == "yesterday" || word == "today") {
      if (word == "today" && !has_time_) set_time(0);
      day_.reset();
      is_relative_ = true;
      settle(word == "today" ? 0 : kDay);
    } else if (word == "midnight" || word == "noon") {
      place_count();
      if (word == "noon" && !day_ && calendar_.tm_hour < 12) settle(kDay);
      set_time(word == "noon" ? 12 : 0);
    } else if (word == "am" || word == "pm") {
      if (count_ > 0) set_time(std::exchange(count_, 0));
      calendar_.tm_hour = calendar_.tm_hour % 12 + (word == "pm" ? 12 : 0);
    } else if (word == "z" || word == "utc" || word == "gmt") {
      zone_ = 0;
    } else if (!std::string_view(" ago now at t st nd rd th ").contains(concat(' ', word, ' '))) {
      return read_unit(word);
    }
    return true;
  }

  std::string_view rest_;
  const int64_t now_;
  std::tm calendar_;
  std::optional<int> year_;
  std::optional<int> month_;  // From 0.
  std::optional<int> day_;
  std::optional<int> zone_;  // In seconds.
  int count_ = 0;            // A number whose meaning the next word may give.
  bool has_time_ = false;
  bool is_relative_ = false;
};

}  // namespace

Result<int64_t> parse_typed_date(std::string_view text, int64_t now) {
  constexpr int64_t kLeastTimestamp = 100'000'000;
  std::string_view rest = trim(text);
  const bool is_marked = skip_prefix(rest, "@");
  if (const auto seconds = parse_number<int64_t>(take_until(rest, ' '));
      seconds && (is_marked || *seconds >= kLeastTimestamp))
    return *seconds;
  const std::string words = lower_case(text);
  if (const auto seconds = trim(text).empty() ? std::nullopt : DateReader(words, now).read())
    return *seconds;
  return invalid("'", text,
                 "' is no date, such as 2024-05-31, '2024-05-31 18:00' or '2 weeks ago'");
}

int64_t seconds_now() { return wall_clock_ns() / 1'000'000'000; }

}  // namespace fossick
