#pragma once

#include <span>
#include <string>

#include "diffcore/line_diff.hpp"

namespace fossick {

struct HunkStyle {
  uint32_t context = 3;
  std::span<const std::string> unbreakable;  // A heading is never cut within one of these.
  // If there are any, each is a hunk of its own, and nothing else is shown. They are lines of the
  // new file, in order, and do not touch.
  std::span<const Range> only_lines;
};

// Appends the hunks of a unified diff, with git's headings.
void append_hunks(std::string& out, const Lines& before, const Lines& after,
                  std::span<const Edit> edits, HunkStyle style);

}  // namespace fossick
