#pragma once

#include "frontends/cli/command_line.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

Result<ExitStatus> run_recall(const CommandLine& line, Console& console);

}  // namespace fossick
