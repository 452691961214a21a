#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace fossick {

// An inclusive range of seconds since 1970. A date without a time covers the whole day.
struct Period {
  int64_t first = 0;
  int64_t last = 0;
};

// Parses YYYY-MM-DD, optionally followed by `T` or a space, HH:MM[:SS[.fraction]], and `Z` or an
// offset. The default zone is UTC, so that the host's time zone has no effect.
std::optional<Period> parse_iso_date(std::string_view text);

}  // namespace fossick
