#include "diffcore/similarity.hpp"

#include <algorithm>

#include "diffcore/lines.hpp"

namespace fossick {

Fingerprint::Fingerprint(std::string_view content) : content_size_(content.size()) {
  constexpr uint32_t kBuckets = 107'927;
  constexpr uint32_t kMaxChunk = 64;
  const bool is_text = !looks_binary(content);

  std::vector<Bucket> chunks;
  for (size_t at = 0; at < content.size();) {
    uint32_t low = 0;
    uint32_t high = 0;
    uint32_t counted = 0;
    while (at < content.size() && counted < kMaxChunk) {
      const uint8_t byte = byte_at(content, at++);
      if (byte == '\r' && is_text && content.substr(at).starts_with('\n')) continue;
      const uint32_t carried = low >> 25;  // Rotates as 64 bits, but adds without a carry.
      low = (low << 7 | high >> 25) + byte;
      high = high << 7 | carried;
      ++counted;
      if (byte == '\n') break;
    }
    chunks.push_back({(low + 97 * high) % kBuckets, counted});
  }

  std::ranges::sort(chunks, {}, &Bucket::number);
  for (const Bucket& chunk : chunks) {
    if (buckets_.empty() || buckets_.back().number != chunk.number) {
      buckets_.push_back(chunk);
    } else {
      buckets_.back().bytes += chunk.bytes;
    }
  }
}

uint32_t Fingerprint::score(const Fingerprint& other, uint32_t least) const {
  const size_t larger = std::max(content_size_, other.content_size_);
  if (larger == 0 || !sizes_allow_score(content_size_, other.content_size_, least)) return 0;
  uint64_t shared = 0;
  auto a = buckets_.begin();
  auto b = other.buckets_.begin();
  while (a != buckets_.end() && b != other.buckets_.end()) {
    const uint32_t in_a = a->number;
    const uint32_t in_b = b->number;
    shared += in_a == in_b ? std::min(a->bytes, b->bytes) : 0;
    a += in_a <= in_b ? 1 : 0;
    b += in_b <= in_a ? 1 : 0;
  }
  return static_cast<uint32_t>(kFullScore * shared / larger);
}

}  // namespace fossick
