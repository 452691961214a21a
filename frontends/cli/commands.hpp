#pragma once

#include "frontends/cli/command_line.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

// The table of commands: git's, and then Fossick's own.
std::vector<Command> all_commands();

}  // namespace fossick
