#pragma once

#include <optional>
#include <string>

#include "base/result.hpp"

namespace fossick {

// Reads lines from a descriptor, without ever holding much more than one line's bound.
class LineReader {
 public:
  LineReader(int descriptor, size_t max_line_bytes)
      : descriptor_(descriptor), max_line_bytes_(max_line_bytes) {}

  // Returns nullopt at the end of the input. A line that is too long is skipped, and is an error.
  // After running out of memory, it goes on with the same line.
  std::optional<Result<std::string>> next();

 private:
  bool fill();

  int descriptor_;
  size_t max_line_bytes_;
  std::string buffer_;
  size_t consumed_ = 0;
  std::string line_;
  size_t line_size_ = 0;  // With what was skipped.
};

}  // namespace fossick
