#include "pickaxe/blob_matcher.hpp"

#include <algorithm>

#include "base/byte_search.hpp"
#include "diffcore/lines.hpp"

namespace fossick {
namespace {

// Ranges copied from a base without `string` cannot contain it. Scan only the gaps, plus `size - 1`
// bytes on each side, for matches that cross an edge.
bool occurs(const BlobVisit& blob, std::string_view string) {
  constexpr size_t kWorthSkipping = 128;
  const size_t reach = string.size() - 1;
  size_t from = 0;
  for (const Range stretch : blob.skippable) {
    if (stretch.size() < 2 * reach + kWorthSkipping) continue;
    if (contains(blob.bytes.substr(from, stretch.begin + reach - from), string)) return true;
    from = stretch.end - reach;
  }
  return contains(blob.bytes.substr(from), string);
}

}  // namespace

BlobMatcher::Finding BlobMatcher::match(const BlobVisit& blob) const {
  const auto occurs_here = [&blob](std::string_view string) { return occurs(blob, string); };
  if (std::ranges::any_of(rules_.forbidden, occurs_here) ||
      (blob.wanted && rules_.is_forbidden(blob.bytes))) {
    return {.forbidden = true};
  }
  if (blob.bytes.size() > rules_.max_text_bytes && !looks_binary(blob.bytes))
    return {.too_large = true};
  if (std::ranges::any_of(rules_.masked, occurs_here)) {
    std::string served(blob.bytes);
    rules_.mask(served);
    return {.count = static_cast<uint32_t>(count_occurrences(served, needle_)), .masked = true};
  }
  const bool can_skip = !blob.skippable.empty();
  if ((can_skip || !blob.wanted) && !occurs_here(needle_)) return {};
  return {.count = blob.wanted ? static_cast<uint32_t>(count_occurrences(blob.bytes, needle_)) : 1};
}

}  // namespace fossick
