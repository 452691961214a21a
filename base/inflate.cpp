#include "base/inflate.hpp"

#define ZLIB_CONST

#include <libdeflate.h>
#include <zlib.h>

#include <climits>
#include <new>
#include <vector>

#include "base/bytes.hpp"

namespace fossick {
namespace {

Error damaged_stream() { return corrupt("its compressed data is damaged"); }

class Stream {
 public:
  explicit Stream(std::string_view input) {
    state_.next_in = reinterpret_cast<const Bytef*>(input.data());
    state_.avail_in = static_cast<uInt>(std::min<size_t>(input.size(), UINT_MAX));
    if (inflateInit(&state_) != Z_OK) throw std::bad_alloc();
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;
  ~Stream() { inflateEnd(&state_); }

  // Fills `output`, unless the stream ends first.
  Result<std::string_view> read(std::span<char> output) {
    state_.next_out = reinterpret_cast<Bytef*>(output.data());
    state_.avail_out = static_cast<uInt>(output.size());
    const int outcome = inflate(&state_, Z_SYNC_FLUSH);
    if (outcome != Z_STREAM_END && (outcome != Z_OK || state_.avail_out != 0)) {
      return damaged_stream();
    }
    return std::string_view(output.data(), output.size() - state_.avail_out);
  }

 private:
  z_stream state_{};
};

}  // namespace

void Inflater::Free::operator()(libdeflate_decompressor* state) const {
  libdeflate_free_decompressor(state);
}

Result<size_t> Inflater::inflate(std::string_view input, char* output, size_t size) {
  const bool has_fixed_code = input.size() > 2 && (byte_at(input, 2) & 0b110) == 0b010;
  auto& state = states_[has_fixed_code ? 1 : 0];
  if (!state) state.reset(libdeflate_alloc_decompressor());
  if (!state) throw std::bad_alloc();
  size_t consumed = 0;
  size_t produced = 0;
  const libdeflate_result outcome = libdeflate_zlib_decompress_ex(
      state.get(), input.data(), input.size(), output, size + kSlack, &consumed, &produced);
  if (outcome != LIBDEFLATE_SUCCESS || produced != size) return damaged_stream();
  return consumed;
}

Result<std::string_view> inflate_start(std::string_view input, std::span<char> output) {
  return Stream(input).read(output);
}

Status check_claimed_size(std::string_view input, uint64_t size, uint64_t max_bytes,
                          const Deadline& deadline) {
  constexpr uint64_t kBestDeflateRatio = 1032;
  const auto false_size = [size] { return corrupt("it claims ", size, " bytes but holds fewer"); };
  if (size / kBestDeflateRatio > input.size()) return false_size();
  if (size <= max_bytes) return {};

  Stream stream(input);
  std::vector<char> scratch(64 * kKiB);
  for (uint64_t seen = 0; seen <= max_bytes;) {
    TRY(deadline.check());
    const size_t count = TRY(stream.read(scratch)).size();
    if (count == 0) return false_size();
    seen += count;
  }
  return too_large(size, max_bytes);
}

Error too_large(uint64_t size, uint64_t max_bytes) {
  return Error(ErrorKind::kObjectTooLarge, "it has ", size, " bytes, and the bound is ", max_bytes);
}

}  // namespace fossick
