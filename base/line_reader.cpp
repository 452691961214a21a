#include "base/line_reader.hpp"

#include "base/bytes.hpp"
#include "base/platform/file.hpp"

namespace fossick {

bool LineReader::fill() {
  constexpr size_t kChunk = 16 * kKiB;
  buffer_.resize(kChunk);
  consumed_ = 0;
  const Result<size_t> count = read_some(descriptor_, buffer_);
  buffer_.resize(count.ok() ? *count : 0);
  return !buffer_.empty();
}

std::optional<Result<std::string>> LineReader::next() {
  bool has_ended = false;
  while (!has_ended && (consumed_ < buffer_.size() || fill())) {
    const std::string_view rest = std::string_view(buffer_).substr(consumed_);
    const std::string_view part = rest.substr(0, rest.find('\n'));
    if (line_size_ + part.size() <= max_line_bytes_) line_ += part;
    has_ended = part.size() < rest.size();
    consumed_ += part.size() + (has_ended ? 1 : 0);
    line_size_ += part.size();
  }
  const size_t size = std::exchange(line_size_, 0);
  std::string line = std::exchange(line_, {});
  if (size > max_line_bytes_)
    return invalid("it has ", size, " bytes, and the bound is ", max_line_bytes_);
  if (size == 0 && !has_ended) return std::nullopt;
  return line;
}

}  // namespace fossick
