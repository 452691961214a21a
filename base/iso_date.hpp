#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace fossick {

// Seconds since 1970, both included. A date without a time is a whole day.
struct Period {
  int64_t first = 0;
  int64_t last = 0;
};

// Reads YYYY-MM-DD, perhaps with `T` or a space and HH:MM[:SS[.fraction]], and then `Z` or an
// offset. Without one it is UTC, so that the host's time zone changes nothing.
std::optional<Period> parse_iso_date(std::string_view text);

}  // namespace fossick
