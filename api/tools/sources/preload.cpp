#include "api/tools/sources/preload.hpp"

namespace fossick {
namespace {

// What one source could add to a preload.
struct Claim {
  size_t source = 0;
  std::vector<size_t> spans;  // Those still to choose, the next one last.
  size_t bytes = 0;
  size_t reserved = 0;  // If none of it was ever read: the size of its smallest span.
};

Answer<Claim> claim_of(const ReadBudget& budget, size_t index) {
  const Source& source = budget.sources()[index];
  Claim claim{index};
  bool was_read = false;
  size_t smallest = SIZE_MAX;
  for (size_t span = source.spans().size(); span-- > 0;) {
    was_read |= budget.was_read({index, span});
    if (budget.was_read({index, span}) || source.is_withheld(span)) continue;
    claim.spans.push_back(span);
    claim.bytes += source.cost_of(span);
    smallest = std::min(smallest, source.cost_of(span));
  }
  if (!was_read && claim.spans.empty()) {
    return Failure(codes::kRequiredSourceUnread, "the source \"", source.entry().path,
                   "\" has no span that can be read");
  }
  claim.reserved = was_read ? 0 : smallest;
  return claim;
}

// Chooses the next spans while they fit `share`, and returns their bytes. A source that must get a
// span, and whose next is too large, gets the first one that fits.
size_t choose(const Source& source, Claim& claim, size_t share, std::vector<SpanRef>& chosen) {
  const auto fits = [&](size_t span) { return source.cost_of(span) <= share; };
  if (std::exchange(claim.reserved, 0) > 0) {
    const auto first = std::find_if(claim.spans.rbegin(), claim.spans.rend(), fits);
    std::rotate(claim.spans.rbegin(), first, first + 1);
  }
  const size_t before = share;
  for (; !claim.spans.empty() && fits(claim.spans.back()); claim.spans.pop_back()) {
    share -= source.cost_of(claim.spans.back());
    chosen.push_back({claim.source, claim.spans.back()});
  }
  return before - share;
}

}  // namespace

Answer<std::vector<SpanRef>> plan_preload(ReadBudget& budget) {
  std::vector<Claim> claims;
  for (size_t i = 0; i < budget.sources().size(); ++i) claims.push_back(TRY(claim_of(budget, i)));
  std::ranges::stable_sort(claims, {}, &Claim::bytes);

  size_t wanted = 0;
  size_t reserved = 0;
  for (const Claim& claim : claims) {
    wanted += claim.bytes;
    reserved += claim.reserved;
    if (budget.affords(reserved)) continue;
    const std::string& path = budget.sources()[claim.source].entry().path;
    return budget.exhausted(codes::kRequiredSourceUnread,
                            concat("a span of each unread source up to \"", path, '"'), reserved);
  }
  size_t left = budget.affords(wanted) ? wanted : budget.remaining();

  std::vector<SpanRef> chosen;
  size_t claimants = claims.size();
  for (Claim& claim : claims) {
    reserved -= claim.reserved;
    const size_t share = std::clamp(left / claimants--, claim.reserved, left - reserved);
    left -= choose(budget.sources()[claim.source], claim, share, chosen);
  }
  // Spans are whole, so shares leave some bytes over.
  for (Claim& claim : claims) left -= choose(budget.sources()[claim.source], claim, left, chosen);
  std::ranges::sort(chosen);
  return chosen;
}

}  // namespace fossick
