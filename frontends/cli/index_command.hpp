#pragma once

#include "api/session/session.hpp"
#include "frontends/cli/command_line.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

Result<ExitStatus> run_index(const CommandLine& line, Console& console);

// What the history index holds, in one line. It reads every block.
std::string describe_index(Session& session);

}  // namespace fossick
