// zlib streams. Each `input` begins with one stream, and may go on past its end.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "base/deadline.hpp"
#include "base/result.hpp"

struct libdeflate_decompressor;

namespace fossick {

// Inflates whole streams of known size. Use one on each thread.
class Inflater {
 public:
  Inflater();

  // Fills `output` exactly and checks the stream's Adler-32. Returns the stream's own length.
  Result<size_t> inflate(std::string_view input, std::span<char> output);

 private:
  std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> state_;
};

// Inflates as much of a stream's beginning as fits `output`, and returns it.
Result<std::string_view> inflate_start(std::string_view input, std::span<char> output);

// Decides whether memory may be set aside for a stream that is said to inflate to `size` bytes.
// Fails with kCorrupt if the claim cannot be true. Fails with kObjectTooLarge only after seeing the
// stream run past `max_bytes`, so that a damaged size never passes for a large object.
Status check_claimed_size(std::string_view input, uint64_t size, uint64_t max_bytes,
                          const Deadline& deadline);

[[gnu::cold]] Error too_large(uint64_t size, uint64_t max_bytes);

}  // namespace fossick
