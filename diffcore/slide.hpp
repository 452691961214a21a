// The last stage of a line diff: it moves changes that could stand in several places to git's.
#pragma once

#include <span>
#include <vector>

#include "diffcore/lines.hpp"

namespace fossick {

// A maximal run of changed lines in one file.
struct Group {
  Range lines;
  // How many unchanged lines precede it. Groups of the two files with one anchor face each other.
  uint32_t anchor = 0;
};

// Slides one file's `groups`, merging those that touch. `compared` has the file's lines as they
// are compared, and `written` as they are indented. Both lists of groups are in order.
std::vector<Group> slide_groups(std::span<const Group> groups, std::span<const Group> other_file,
                                const Lines& compared, const Lines& written);

}  // namespace fossick
