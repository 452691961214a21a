#pragma once

#include "api/session/session.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

// Opens the repository, and runs a command that has `run`.
Result<ExitStatus> run_for_people(CommandLine line, Console& console);

// Opens the session of such a command. It is never destroyed.
Result<Session*> open_for_people(const CommandLine& line);

}  // namespace fossick
