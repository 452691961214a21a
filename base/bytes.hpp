// Helpers for raw bytes, which are passed as std::string_view: ranges, numbers and ownership.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace fossick {

static_assert(std::endian::native == std::endian::little);

inline constexpr size_t kKiB = 1024;
inline constexpr size_t kMiB = 1024 * kKiB;

// The half-open range [begin, end).
struct Range {
  uint32_t begin = 0;
  uint32_t end = 0;

  uint32_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  friend bool operator==(Range, Range) = default;
};

inline std::string_view slice(std::string_view text, Range bytes) {
  return text.substr(bytes.begin, bytes.size());
}

// Appends `more` to `text` and returns its range there. `text` must stay under 4 GiB.
inline Range append_slice(std::string& text, std::string_view more) {
  const auto begin = static_cast<uint32_t>(text.size());
  text += more;
  return {begin, static_cast<uint32_t>(text.size())};
}

inline uint8_t byte_at(std::string_view bytes, size_t offset) {
  return static_cast<uint8_t>(bytes[offset]);
}

// Starts loading an address into the CPU's cache. A load from main memory takes as long as
// inflating a small delta, but dozens can be under way at once.
inline void prefetch_memory(const void* address) {
  __builtin_prefetch(address);
  // Without this line, GCC treats a function that only prefetches as empty, and drops its calls.
  asm volatile("");
}

// Prefetches `size` bytes at `offset`, clipped to the end of `bytes`. `size` is not 0.
inline void prefetch_memory(std::string_view bytes, size_t offset, size_t size) {
  constexpr size_t kCacheLine = 64;
  if (offset >= bytes.size()) return;
  const size_t last = std::min(offset + size, bytes.size()) - 1;
  for (; offset < last; offset += kCacheLine) prefetch_memory(&bytes[offset]);
  prefetch_memory(&bytes[last]);
}

// Requires `bytes` not to be empty.
inline uint8_t take_byte(std::string_view& bytes) {
  const uint8_t byte = byte_at(bytes, 0);
  bytes.remove_prefix(1);
  return byte;
}

// The caller has checked that the number lies within `bytes`.
template <std::unsigned_integral Number>
Number load_little_endian(std::string_view bytes, size_t offset) {
  Number number = 0;
  std::memcpy(&number, &bytes[offset], sizeof number);
  return number;
}

template <std::unsigned_integral Number>
void append_little_endian(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

inline uint32_t load_be32(std::string_view bytes, size_t offset) {
  return std::byteswap(load_little_endian<uint32_t>(bytes, offset));
}

inline uint64_t load_be64(std::string_view bytes, size_t offset) {
  return std::byteswap(load_little_endian<uint64_t>(bytes, offset));
}

// Takes the big-endian varint of packs and reftables, in which each further byte also adds one.
// Returns nullopt if it is cut short or overflows.
inline std::optional<uint64_t> take_offset_varint(std::string_view& bytes) {
  uint64_t value = 0;
  while (!bytes.empty() && value >> 56 == 0) {
    const uint8_t byte = take_byte(bytes);
    value = value << 7 | (byte & 0x7f);
    if (byte < 0x80) return value;
    ++value;
  }
  return std::nullopt;
}

// Takes a little-endian base-128 number of up to 56 bits. Returns nullopt if it is cut short or
// longer.
inline std::optional<uint64_t> take_size_varint(std::string_view& bytes) {
  uint64_t value = 0;
  for (unsigned shift = 0; !bytes.empty() && shift < 70; shift += 7) {
    const uint8_t byte = take_byte(bytes);
    const uint64_t bits = byte & 0x7f;
    if (shift < 56) {
      value |= bits << shift;
    } else if (bits != 0) {
      break;
    }
    if (byte < 0x80) return value;
  }
  return std::nullopt;
}

// The inverse of take_size_varint().
inline void append_size_varint(std::string& bytes, uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

// Bytes with shared ownership. Fill them through writable() before sharing them.
class SharedBytes {
 public:
  SharedBytes() = default;
  explicit SharedBytes(size_t size)
      : data_(std::make_shared_for_overwrite<char[]>(size)), view_(data_.get(), size) {}

  static SharedBytes copy_of(std::string_view bytes) {
    SharedBytes copy(bytes.size());
    bytes.copy(copy.writable(), bytes.size());
    return copy;
  }

  char* writable() { return data_.get(); }
  std::string_view view() const { return view_; }
  size_t size() const { return view_.size(); }
  void truncate(size_t size) { view_ = view_.substr(0, size); }
  void remove_prefix(size_t count) { view_.remove_prefix(count); }

 private:
  std::shared_ptr<char[]> data_;
  std::string_view view_;
};

}  // namespace fossick
