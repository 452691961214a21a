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
  // Spare output room: libdeflate's fast loop stops this far from the end, most of a commit's size.
  static constexpr size_t kSlack = 320;

  // Inflates exactly `size` bytes and checks the Adler-32. `output` needs `size` + kSlack bytes.
  // Returns the stream's compressed length.
  Result<size_t> inflate(std::string_view input, char* output, size_t size);

  // Allocates an output buffer for inflate(), with the slack.
  static SharedBytes allocate(size_t size) {
    SharedBytes bytes(size + kSlack);
    bytes.truncate(size);
    return bytes;
  }

 private:
  struct Free {
    void operator()(libdeflate_decompressor* state) const;
  };

  // states_[1] takes only streams in deflate's fixed code, such as small deltas, and so never has
  // to rebuild its tables.
  std::array<std::unique_ptr<libdeflate_decompressor, Free>, 2> states_;
};

// Inflates as much of a stream's beginning as fits `output`, and returns it.
Result<std::string_view> inflate_start(std::string_view input, std::span<char> output);

// Checks a stream's claimed inflated `size` before memory is allocated for it. Fails with kCorrupt
// if the claim cannot be true. Fails with kObjectTooLarge only after inflating more than
// `max_bytes`, so that a damaged size is never mistaken for a large object.
Status check_claimed_size(std::string_view input, uint64_t size, uint64_t max_bytes,
                          const Deadline& deadline);

[[gnu::cold]] Error too_large(uint64_t size, uint64_t max_bytes);

}  // namespace fossick
