// The first stage of a line diff: it sets aside the lines that Myers' search need not see.
#pragma once

#include <cstdint>
#include <vector>

#include "diffcore/lines.hpp"

namespace fossick {

// The lines of one file that are passed on to the search.
struct KeptLines {
  Range middle;                   // The lines between the files' common prefix and suffix.
  std::vector<uint32_t> lines;    // The kept lines of the middle. The others count as changed.
  std::vector<uint32_t> classes;  // A number for each kept line. Equal lines share a number.
};

struct Reduction {
  KeptLines before;
  KeptLines after;
};

Reduction reduce(const Lines& before, const Lines& after);

// git's estimate of a square root: 2 for 1 to 3, 4 for 4 to 15, 8 for 16 to 63, and so on.
constexpr size_t rough_root(size_t number) { return size_t{1} << (std::bit_width(number) + 1) / 2; }

}  // namespace fossick
