// What the tables of commands and flags say to people.
#pragma once

#include "frontends/cli/command.hpp"

namespace fossick {

// For one command, or with null for all.
std::string help_text(std::span<const Command> commands, const Command* command, bool is_git);

// Every command and flag, as a manual page or as the reference in docs/command-line.md.
std::string manual_page(std::span<const Command> commands);
std::string markdown_reference(std::span<const Command> commands);

}  // namespace fossick
