#include "base/iso_date.hpp"

#include <chrono>

#include "base/strings.hpp"

namespace fossick {
namespace {

// Reads fixed-width numbers. `ok` turns false at the first bad field.
struct Scanner {
  std::string_view rest;
  bool ok = true;

  bool skip(std::string_view text) { return skip_prefix(rest, text); }
  void expect(std::string_view text) { ok = skip(text) && ok; }

  unsigned number(size_t digits, unsigned max) {
    const std::optional<unsigned> value = parse_number<unsigned>(rest.substr(0, digits));
    ok = ok && rest.size() >= digits && value && *value <= max;
    rest.remove_prefix(std::min(digits, rest.size()));
    return ok ? value.value_or(0) : 0;
  }

  int64_t time_of_day() {
    int64_t seconds = int64_t{3600} * number(2, 23);
    expect(":");
    seconds += int64_t{60} * number(2, 59);
    if (skip(":")) seconds += number(2, 60);
    if (skip(".")) rest = trim_start(rest, "0123456789");
    return seconds;
  }

  int64_t offset() {
    rest = trim_start(rest, " ");
    if (rest.empty() || skip("Z") || skip("z")) return 0;
    const bool west = skip("-");
    if (!west) expect("+");
    int64_t seconds = int64_t{3600} * number(2, 23);
    if (skip(":") || !rest.empty()) seconds += int64_t{60} * number(2, 59);
    return west ? -seconds : seconds;
  }
};

}  // namespace

std::optional<Period> parse_iso_date(std::string_view text) {
  constexpr int64_t kSecondsPerDay = 86'400;
  Scanner scanner{trim(text)};
  const std::chrono::year year(static_cast<int>(scanner.number(4, 9999)));
  scanner.expect("-");
  const std::chrono::month month(scanner.number(2, 12));
  scanner.expect("-");
  const std::chrono::year_month_day date(year, month, std::chrono::day(scanner.number(2, 31)));
  if (!scanner.ok || !date.ok()) return std::nullopt;

  int64_t moment = std::chrono::sys_days(date).time_since_epoch().count() * kSecondsPerDay;
  if (scanner.rest.empty()) return Period{moment, moment + kSecondsPerDay - 1};
  if (!scanner.skip("T") && !scanner.skip("t") && !scanner.skip(" ")) return std::nullopt;
  moment += scanner.time_of_day();
  moment -= scanner.offset();
  if (!scanner.ok || !scanner.rest.empty()) return std::nullopt;
  return Period{moment, moment};
}

}  // namespace fossick
