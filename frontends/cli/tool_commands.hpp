#pragma once

#include "frontends/cli/command.hpp"

namespace fossick {

// The command of a tool that git has none for, such as search. Its flags and words follow from the
// tool's arguments.
Command command_of(const Tool& tool);

}  // namespace fossick
