#pragma once

#include <string_view>

#include "base/result.hpp"

namespace fossick {

// Reads a date as git does: in ISO 8601, as in a mail or a log, as seconds since 1970, or in words
// such as "2 weeks ago" and "yesterday noon". What it leaves out is that of `now`, in local time.
// Unlike git, this refuses a word that it does not know.
Result<int64_t> parse_typed_date(std::string_view text, int64_t now);

int64_t seconds_now();

}  // namespace fossick
