// The first stage of a line diff: it sets aside the lines that the search need not see.
#pragma once

#include <cstdint>
#include <vector>

#include "diffcore/lines.hpp"

namespace fossick {

// What is left of one file.
struct Survivors {
  Range middle;                   // The lines between those that both files begin and end with.
  std::vector<uint32_t> lines;    // Those of the middle that survive. The others count as changed.
  std::vector<uint32_t> classes;  // For each of them a number, which equal lines share.
};

struct Reduction {
  Survivors before;
  Survivors after;
};

Reduction reduce(const Lines& before, const Lines& after);

// git's estimate of a square root: 2 for 1 to 3, 4 for 4 to 15, 8 for 16 to 63, and so on.
constexpr size_t rough_root(size_t number) { return size_t{1} << (std::bit_width(number) + 1) / 2; }

}  // namespace fossick
