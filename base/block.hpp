#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace fossick {

// 64 bytes in vector registers. Each test returns a mask whose bit i stands for byte i.
// The 16-byte vectors that it uses are part of every x86-64 and arm64 processor.
class Block {
 public:
  static constexpr size_t kSize = 64;
  static constexpr size_t kLaneSize = 16;

  // Requires kSize readable bytes.
  explicit Block(const char* bytes) { std::memcpy(lanes_.data(), bytes, kSize); }

  // The first kSize bytes of `text`, padded with `filler` if it is shorter.
  static Block padded(std::string_view text, char filler) {
    if (text.size() >= kSize) return Block(&text.front());
    std::array<char, kSize> bytes{};
    bytes.fill(filler);
    text.copy(bytes.data(), kSize);
    return Block(bytes.data());
  }

  // Holds each of the first kSize bytes of `text` somewhere, and else only `filler`. It tells
  // sooner than padded() whether any byte of a short text passes a test.
  static Block covering(std::string_view text, char filler) {
    if (text.size() < kLaneSize) return padded(text, filler);
    Block block;
    for (size_t i = 0; i < block.lanes_.size(); ++i)
      std::memcpy(&block.lanes_[i], &text[std::min(i * kLaneSize, text.size() - kLaneSize)],
                  kLaneSize);
    return block;
  }

  uint64_t equal_to(char byte) const {
    return mask([byte](Lane lane, size_t) { return is(lane, byte); });
  }

  uint64_t equal_to(const Block& other) const {
    return mask([&other](Lane lane, size_t i) { return lane == other.lanes_[i]; });
  }

  uint64_t not_ascii() const {
    return mask([](Lane lane, size_t) { return lane < 0; });
  }

  // Matches the ASCII control characters and the bytes in `others`.
  template <class... Bytes>
  uint64_t control_or(Bytes... others) const {
    return mask([=](Lane lane, size_t) { return is_control(lane) | (is(lane, others) | ...); });
  }

 private:
  using Lane = int8_t __attribute__((vector_size(kLaneSize)));

  Block() = default;

  static Lane is_control(Lane lane) { return ((lane >= 0) & (lane < ' ')) | (lane == 0x7f); }
  static Lane is(Lane lane, char byte) { return lane == static_cast<int8_t>(byte); }

  template <class Test>
  uint64_t mask(const Test& test) const {
    return bits(test(lanes_[0], 0)) | bits(test(lanes_[1], 1)) << 16 |
           bits(test(lanes_[2], 2)) << 32 | bits(test(lanes_[3], 3)) << 48;
  }

  // Gathers the top bit of each byte.
  template <class Vector>
  static uint64_t bits(Vector vector) {
#ifdef __SSE2__
    return static_cast<uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(vector)));
#else
    std::array<uint64_t, 2> words{};
    std::memcpy(words.data(), &vector, sizeof vector);
    const auto gather = [](uint64_t word) {
      return (word & 0x8080808080808080) * 0x0002040810204081 >> 56;
    };
    return gather(words[0]) | gather(words[1]) << 8;
#endif
  }

  std::array<Lane, 4> lanes_{};
};

}  // namespace fossick
