#include "diffcore/lines.hpp"

#include <algorithm>

#include "base/block.hpp"
#include "base/byte_search.hpp"

namespace fossick {

Lines::Lines(std::string_view text) : text_(text) {
  // Few blocks have more line ends than this. Always writing this many offsets, and overwriting the
  // extra ones later, avoids an unpredictable branch.
  constexpr size_t kUsualEnds = 4;
  const bool unterminated = !text.empty() && text.back() != '\n';
  const size_t count = 1 + count_occurrences(text, "\n") + (unterminated ? 1 : 0);
  starts_.resize(count + 1);

  uint32_t* next = &starts_[1];
  uint32_t at = 0;
  for (; at + Block::kSize <= text.size(); at += Block::kSize) {
    uint64_t ends = Block(&text[at]).equal_to('\n');
    do {
      for (size_t i = 0; i < kUsualEnds; ++i) {
        *next = at + static_cast<uint32_t>(std::countr_zero(ends | uint64_t{1} << 63)) + 1;
        next += ends != 0 ? 1 : 0;
        ends &= ends - 1;
      }
    } while (ends != 0);
  }
  for (; at < text.size(); ++at) {
    if (text[at] == '\n') *next++ = at + 1;
  }
  starts_.resize(count);
  starts_.back() = static_cast<uint32_t>(text.size());
}

uint32_t Lines::line_at(size_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
}

}  // namespace fossick
