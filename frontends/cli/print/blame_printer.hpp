#pragma once

#include "frontends/cli/invocation.hpp"

namespace fossick {

// Prints the blamed lines of the file at `path`, which are in order, as the command's flags ask.
Answer<> print_blame(Invocation& run, const std::string& path, std::span<const BlameLine> lines);

}  // namespace fossick
