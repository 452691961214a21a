#pragma once

#include "fossick/options.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

// Applies the host's FOSSICK_CONFIG, the config file, and then the flags. Errors name the file,
// option, limit or variable.
// A command `for_people` is live, unless a flag or the config file says pinned or sealed.
Result<Options> read_options(const CommandLine& line, bool for_people = false);

// Lifts the bounds that only make sense for a model, for text output, where pages are invisible.
void widen_pages(Limits& limits);

}  // namespace fossick
