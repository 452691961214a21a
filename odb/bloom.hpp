#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fossick {

// A path, hashed for the Bloom filters in which a commit-graph records each commit's changes.
class BloomKey {
 public:
  explicit BloomKey(std::string_view path);

  // False only if the filter proves that the path did not change.
  bool may_be_in(std::string_view filter, uint32_t version, uint32_t probes) const;

 private:
  std::array<uint32_t, 2> hashes_;
  bool is_ascii_;
};

}  // namespace fossick
