#pragma once

#include "api/text/text_output.hpp"

namespace fossick {

// Prints what `git diff --check` finds in a file's patch, whose context reaches the file's end.
// Returns whether there was anything.
bool print_whitespace_faults(TextOutput& output, std::string_view path, std::string_view patch);

}  // namespace fossick
