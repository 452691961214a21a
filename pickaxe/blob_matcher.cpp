#include "pickaxe/blob_matcher.hpp"

#include <algorithm>

#include "base/byte_search.hpp"
#include "diffcore/lines.hpp"

namespace fossick {
namespace {

// Ranges copied from a base without a match cannot hold one. So only the gaps are scanned, with the
// part of each range that a match across its edge could reach: `reach` bytes, or a line if it is
// absent.
bool occurs_in_gaps(const BlobVisit& blob, std::optional<size_t> reach, const auto& occurs_in) {
  constexpr size_t kWorthSkipping = 128;
  size_t from = 0;
  for (const Range stretch : blob.skippable) {
    if (stretch.size() < 2 * reach.value_or(0) + kWorthSkipping) continue;
    const std::string_view copied = slice(blob.bytes, stretch);
    const size_t head = reach ? *reach : copied.find('\n') + 1;
    if (!reach && head == 0) continue;
    if (occurs_in(blob.bytes.substr(from, stretch.begin + head - from))) return true;
    from = reach ? stretch.end - *reach : stretch.begin + copied.rfind('\n') + 1;
  }
  return occurs_in(blob.bytes.substr(from));
}

}  // namespace

BlobMatcher::Finding BlobMatcher::count_in(std::string_view text) const {
  const std::optional<size_t> count = needle_.count(text);
  return {
      .count = static_cast<uint32_t>(count.value_or(0)), .too_large = !count, .too_slow = !count};
}

BlobMatcher::Finding BlobMatcher::match(const BlobVisit& blob) const {
  const auto occurs_here = [&blob](std::string_view string) {
    return occurs_in_gaps(blob, string.size() - 1,
                          [string](std::string_view text) { return contains(text, string); });
  };
  if (std::ranges::any_of(rules_.forbidden, occurs_here) ||
      (blob.wanted && rules_.is_forbidden(blob.bytes))) {
    return {.forbidden = true};
  }
  if (blob.bytes.size() > rules_.max_text_bytes && !looks_binary(blob.bytes))
    return {.too_large = true};
  if (std::ranges::any_of(rules_.masked, occurs_here)) {
    std::string served(blob.bytes);
    rules_.mask(served);
    Finding finding = count_in(served);
    finding.masked = true;
    return finding;
  }
  const bool counts = blob.wanted && rules_.needs_counts;
  if (counts && blob.skippable.empty()) return count_in(blob.bytes);
  const auto reach =
      needle_.is_regex() ? std::nullopt : std::optional(needle_.required().front().size() - 1);
  if (!occurs_in_gaps(blob, reach,
                      [this](std::string_view text) { return needle_.occurs_in(text); }))
    return {};
  return counts ? count_in(blob.bytes) : Finding{.count = 1};
}

}  // namespace fossick
