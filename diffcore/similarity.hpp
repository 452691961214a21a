#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace fossick {

inline constexpr uint32_t kFullScore = 60'000;
inline constexpr uint32_t kUsualLeastScore = kFullScore / 2;

// False if files of these sizes cannot score `least`.
inline bool sizes_allow_score(uint64_t a, uint64_t b, uint32_t least) {
  return std::min(a, b) * kFullScore >= std::max(a, b) * least;
}

// What git compares to score a rename: how many bytes of a file's lines fall in each hash bucket.
class Fingerprint {
 public:
  Fingerprint() = default;
  explicit Fingerprint(std::string_view content);

  // The share of the larger file that both have, out of kFullScore.
  // It is 0 if the sizes alone keep it below `least`.
  uint32_t score(const Fingerprint& other, uint32_t least = kUsualLeastScore) const;

  size_t content_size() const { return content_size_; }

 private:
  struct Bucket {
    uint32_t number;
    uint32_t bytes;
  };

  size_t content_size_ = 0;
  std::vector<Bucket> buckets_;  // Sorted, and without empty ones.
};

}  // namespace fossick
