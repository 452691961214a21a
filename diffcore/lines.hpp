#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"

namespace fossick {

// A view of a text as lines, counted from 0. A line includes its LF; the last may lack one.
class Lines {
 public:
  // `text` is borrowed, and shorter than 4 GiB.
  explicit Lines(std::string_view text);

  std::string_view text() const { return text_; }
  uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }

  std::string_view operator[](uint32_t line) const { return text_of({line, line + 1}); }
  std::string_view text_of(Range lines) const {
    return {text_.data() + starts_[lines.begin], starts_[lines.end] - starts_[lines.begin]};
  }

  // Where a line begins. Line size() begins at the end of the text.
  size_t start_of(uint32_t line) const { return starts_[line]; }

  // The last line that begins at or before byte `offset`, which may be line size().
  uint32_t line_at(size_t offset) const;

 private:
  std::string_view text_;
  std::vector<uint32_t> starts_;
};

// git's test: a NUL among the first 8,000 bytes.
inline bool looks_binary(std::string_view content) {
  return content.substr(0, 8000).contains('\0');
}

}  // namespace fossick
