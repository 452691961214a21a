// zlib streams. Each `input` begins with one stream, and may go on past its end.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "base/bytes.hpp"
#include "base/deadline.hpp"
#include "base/result.hpp"

struct libdeflate_decompressor;

namespace fossick {

// Inflates whole streams of known size. Use one on each thread.
class Inflater {
 public:
  // libdeflate's fast loop stops this far from the end of its output, which is most of a commit.
  static constexpr size_t kSlack = 320;

  // Writes exactly `size` bytes to `output`, which has kSlack more, and checks the stream's
  // Adler-32. Returns the stream's own length.
  Result<size_t> inflate(std::string_view input, char* output, size_t size);

  // Memory for inflate().
  static SharedBytes allocate(size_t size) {
    SharedBytes bytes(size + kSlack);
    bytes.truncate(size);
    return bytes;
  }

 private:
  struct Free {
    void operator()(libdeflate_decompressor* state) const;
  };

  // The second is for streams in deflate's fixed code, as small deltas are. It keeps its tables.
  std::array<std::unique_ptr<libdeflate_decompressor, Free>, 2> states_;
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
