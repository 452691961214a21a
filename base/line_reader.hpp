#pragma once

#include <optional>
#include <string>

#include "base/result.hpp"

namespace fossick {

// Reads lines from a descriptor, holding little more than `max_line_bytes` in memory.
class LineReader {
 public:
  LineReader(int descriptor, size_t max_line_bytes)
      : descriptor_(descriptor), max_line_bytes_(max_line_bytes) {}

  // Returns nullopt at the end of the input. A line that is too long is skipped, and is an error.
  // After std::bad_alloc, the next call resumes the same line.
  std::optional<Result<std::string>> next();

 private:
  bool fill();

  int descriptor_;
  size_t max_line_bytes_;
  std::string buffer_;
  size_t consumed_ = 0;
  std::string line_;
  size_t line_size_ = 0;  // Includes the bytes left out of a line that is too long.
};

}  // namespace fossick
