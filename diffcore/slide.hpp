// The last stage of a line diff: a change that fits in several places moves to where git puts it.
#pragma once

#include <span>
#include <vector>

#include "diffcore/lines.hpp"

namespace fossick {

// A maximal run of changed lines in one file.
struct Group {
  Range lines;
  // The number of unchanged lines before the group. Equal anchors pair the two files' groups.
  uint32_t anchor = 0;
};

// Slides one file's `groups`, merging those that touch. `compared` has the lines as the diff sees
// them, and `written` has the originals, for their indents. If that is null, a group that faces
// none stays as low as it goes. Both lists of groups are in order.
std::vector<Group> slide_groups(std::span<const Group> groups, std::span<const Group> other_file,
                                const Lines& compared, const Lines* written);

}  // namespace fossick
