#pragma once

#include <cstdint>

#include "diffcore/lines.hpp"

namespace fossick {

// git's indent heuristic. A group of changed lines could stand anywhere from `lowest` up to
// `travel` lines higher. Returns how many lines to raise it by, to best fit the blocks of code.
uint32_t best_rise(const Lines& lines, Range lowest, uint32_t travel);

}  // namespace fossick
