#pragma once

#include "fossick/options.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

// Applies the config file, and then the flags. Errors name the file, option, limit or variable.
// A command `for_people` is live, unless a flag or the config file says pinned or sealed.
Result<Options> read_options(const ReaderFlags& flags, bool for_people = false);

// Raises the default page bounds for text output, where pages are invisible. A long line or range
// is then not refused.
void widen_pages(Limits& limits);

}  // namespace fossick
