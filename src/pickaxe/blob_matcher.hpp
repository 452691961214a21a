#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pack/delta_forest.hpp"

namespace fossick {

// Looks for one needle in blobs, and for strings that put a blob off limits. Thread-safe.
class BlobMatcher {
 public:
  struct Finding {
    uint32_t count = 0;  // Without overlaps.
    bool forbidden = false;

    bool is_empty() const { return count == 0 && !forbidden; }
  };

  // No string is empty.
  BlobMatcher(std::string needle, std::vector<std::string> forbidden)
      : needle_(std::move(needle)), forbidden_(std::move(forbidden)) {}

  const std::string& needle() const { return needle_; }

  // Skips the stretches that come from a blob whose finding was empty. For a blob that is not
  // wanted, only is_empty() is exact.
  Finding match(const BlobVisit& blob) const;

 private:
  std::string needle_;
  std::vector<std::string> forbidden_;
};

}  // namespace fossick
