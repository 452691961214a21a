#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pack/delta_forest.hpp"

namespace fossick {

// Counts one needle in blobs, as they would be served. Thread-safe.
class BlobMatcher {
 public:
  // No string is empty.
  struct Rules {
    // A blob that holds one of these strings, or that passes this test, is not searched.
    std::vector<std::string> forbidden;
    std::function<bool(std::string_view blob)> is_forbidden = [](auto) { return false; };
    // A blob that holds one of these strings is searched as `mask` leaves it.
    std::vector<std::string> masked;
    std::function<void(std::string& blob)> mask;
    size_t max_text_bytes = SIZE_MAX;  // A longer blob is not searched, unless it is binary.
  };
  struct Finding {
    uint32_t count = 0;  // Without overlaps.
    bool forbidden = false;
    bool masked = false;
    bool too_large = false;

    bool is_empty() const { return count == 0 && !forbidden && !masked && !too_large; }
  };

  // `needle` is not empty.
  BlobMatcher(std::string needle, Rules rules)
      : needle_(std::move(needle)), rules_(std::move(rules)) {}

  const std::string& needle() const { return needle_; }

  // Skips the stretches that come from a blob whose finding was empty. For a blob that is not
  // wanted, only is_empty() is exact.
  Finding match(const BlobVisit& blob) const;

 private:
  std::string needle_;
  Rules rules_;
};

}  // namespace fossick
