#pragma once

#include <algorithm>
#include <string_view>

#include "base/utf8.hpp"

namespace fossick {

// A line that is served beside a match: without its LF, and cut if it is long.
struct Excerpt {
  std::string_view text;  // A part of the line.
  bool truncated = false;

  // `line` is valid UTF-8. What is kept of a long one surrounds the `size` bytes at `offset`.
  static Excerpt of(std::string_view line, size_t offset = 0, size_t size = 0) {
    constexpr size_t kMaxBytes = 400;
    if (line.ends_with('\n')) line.remove_suffix(1);
    size = std::min(size, kMaxBytes);  // A pattern may match any length.
    const size_t kept = std::max(kMaxBytes, size + 8);
    if (line.size() <= kept) return {line};
    const size_t start = std::min(offset - std::min(offset, (kept - size) / 2), line.size() - kept);
    line.remove_prefix(utf8_prefix(line, start).size());
    return {utf8_prefix(line, kept), true};
  }
};

}  // namespace fossick
