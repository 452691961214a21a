#pragma once

#include "cli/command_line.hpp"
#include "cli/console.hpp"

namespace fossick {

Result<ExitStatus> run_recall(const CommandLine& line, Console& console);
Result<ExitStatus> run_index(const CommandLine& line, Console& console);

}  // namespace fossick
