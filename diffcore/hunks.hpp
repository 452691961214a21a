#pragma once

#include <span>
#include <string>

#include "diffcore/line_diff.hpp"

namespace fossick {

// Appends the hunks of a unified diff, with three lines of context and git's headings. A heading
// is never cut within one of the `unbreakable` strings.
void append_hunks(std::string& out, const Lines& before, const Lines& after,
                  std::span<const Edit> edits, std::span<const std::string> unbreakable);

}  // namespace fossick
