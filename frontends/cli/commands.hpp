#pragma once

#include "frontends/cli/command_line.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

// Runs the command. An error is the user's to correct, and means ExitStatus::kUnusable.
Result<ExitStatus> run_command(const CommandLine& line, Console& console);

}  // namespace fossick
