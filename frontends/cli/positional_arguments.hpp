#pragma once

#include "api/session/session.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

// Checks that a command for people has the right number of words and paths. Errors are kInvalid.
Status check_usage(const CommandLine& line);

// Turns what a person typed into a tool's arguments. Revisions are resolved as the host's are, and
// admitted to the scope. Paths are made relative to the repository's root. Requires check_usage().
Answer<Json> tool_arguments(Session& session, const CommandLine& line);

// The last revision that the words seem to name, or the empty string.
std::string typed_revision(const CommandLine& line);

}  // namespace fossick
