#include "odb/bloom.hpp"

#include <algorithm>
#include <bit>

#include "base/bytes.hpp"

namespace fossick {
namespace {

uint32_t murmur3(std::string_view bytes, uint32_t seed) {
  const auto scramble = [](uint32_t word) { return std::rotl(word * 0xcc9e2d51, 15) * 0x1b873593; };
  uint32_t hash = seed;
  size_t at = 0;
  for (; at + 4 <= bytes.size(); at += 4) {
    hash = std::rotl(hash ^ scramble(load_little_endian<uint32_t>(bytes, at)), 13) * 5 + 0xe6546b64;
  }
  uint32_t tail = 0;
  for (size_t i = bytes.size(); i > at; --i) tail = tail << 8 | byte_at(bytes, i - 1);
  hash ^= scramble(tail) ^ static_cast<uint32_t>(bytes.size());
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  return hash ^ hash >> 16;
}

}  // namespace

BloomKey::BloomKey(std::string_view path)
    : hashes_{murmur3(path, 0x293ae76f), murmur3(path, 0x7e646e2c)},
      is_ascii_(std::ranges::all_of(path, [](char c) { return static_cast<uint8_t>(c) < 0x80; })) {}

bool BloomKey::may_be_in(std::string_view filter, uint32_t version, uint32_t probes) const {
  constexpr uint32_t kMaxProbes = 64;
  // Version 1 hashes of non-ASCII bytes depend on whether the writer's `char` was signed.
  const bool understood = version == 2 || (version == 1 && is_ascii_);
  if (filter.empty() || !understood) return true;
  for (uint32_t probe = 0; probe < std::min(probes, kMaxProbes); ++probe) {
    const uint64_t bit = (hashes_[0] + probe * hashes_[1]) % (filter.size() * 8);
    if ((byte_at(filter, bit / 8) >> bit % 8 & 1) == 0) return false;
  }
  return true;
}

}  // namespace fossick
