#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/pattern.hpp"
#include "pack/delta_forest.hpp"

namespace fossick {

// Counts one needle in blobs, after the masking that served text gets. Thread-safe.
class BlobMatcher {
 public:
  // No string in these lists may be empty.
  struct Rules {
    // A blob is not searched if it holds a `forbidden` string, or if `is_forbidden` is true of it.
    std::vector<std::string> forbidden;
    std::function<bool(std::string_view blob)> is_forbidden = [](auto) { return false; };
    // A blob that holds a `masked` string is searched after `mask` has rewritten it.
    std::vector<std::string> masked;
    std::function<void(std::string& blob)> mask;
    size_t max_text_bytes = SIZE_MAX;  // A longer blob is not searched, unless it is binary.
    bool needs_counts = true;          // Otherwise a count may stop at 1.
  };
  struct Finding {
    uint32_t count = 0;  // Without overlaps.
    bool forbidden = false;
    bool masked = false;
    bool too_large = false;
    bool too_slow = false;  // See Pattern::count(). It comes with `too_large`.

    bool is_searched() const { return !forbidden && !too_large; }
    bool is_empty() const { return count == 0 && !forbidden && !masked && !too_large; }
  };

  BlobMatcher(Pattern needle, Rules rules) : needle_(std::move(needle)), rules_(std::move(rules)) {}

  const Rules& rules() const { return rules_; }
  const Pattern& needle() const { return needle_; }

  // Skips the ranges copied from a base whose finding was empty. For a blob that is only a base,
  // `is_forbidden` is not called and `count` may stop at 1: use only is_empty().
  Finding match(const BlobVisit& blob) const;

 private:
  Finding count_in(std::string_view text) const;

  Pattern needle_;
  Rules rules_;
};

}  // namespace fossick
