#pragma once

#define XXH_INLINE_ALL

#include <xxhash.h>

#include <cstdint>
#include <string_view>

namespace fossick {

// The hash is the same on every machine and in every version, so it may be stored.
inline uint64_t quick_hash(std::string_view bytes, uint64_t seed = 0) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace fossick
