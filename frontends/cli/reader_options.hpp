#pragma once

#include "fossick/options.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

// Applies the config file, and then the flags. Errors name the file, option, limit or variable.
Result<Options> read_options(const ReaderFlags& flags);

// Pages that are printed as text are invisible, so lifts their default bounds: a long line or a
// long range is then no reason to refuse.
void widen_pages(Limits& limits);

}  // namespace fossick
