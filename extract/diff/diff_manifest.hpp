#pragma once

#include "extract/diff/unified_diff.hpp"

namespace fossick {

// False for a path that could pass for another: one that is not UTF-8, or that holds a control or
// bidirectional-format character, a backslash or a drive letter.
bool can_carry(std::string_view path);

// A line of totals, then a row for each file. `diff` was parsed from `text`.
std::string format_manifest(const UnifiedDiff& diff, std::string_view text);

}  // namespace fossick
