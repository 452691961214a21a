#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "diffcore/line_diff.hpp"

namespace fossick {

// Consecutive lines that begin at `target` in the blamed version, and at `source` in an older one.
struct LineRun {
  uint32_t target = 0;
  uint32_t source = 0;
  uint32_t size = 0;

  bool holds_target(uint32_t line) const { return line >= target && line - target < size; }
};

// Removes from `runs` the lines that `edits` leave unchanged, and returns them with `source`
// renumbered for the old side of the diff.
std::vector<LineRun> take_unchanged(std::vector<LineRun>& runs, std::span<const Edit> edits);

}  // namespace fossick
