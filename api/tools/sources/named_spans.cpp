#include "api/tools/sources/named_spans.hpp"

#include <set>

namespace fossick {

Answer<std::vector<SpanRef>> named_spans(std::span<const std::string> ids, const Screen& screen,
                                         const ReadBudget& budget) {
  std::vector<SpanRef> spans;
  std::set<SpanRef> seen;
  for (const std::string& id : ids) {
    const std::optional<SpanRef> ref = budget.find_span(id);
    if (!ref)
      return Failure(codes::kSpanUnknown, "no bound source has the span ", screen.quote(id));
    if (seen.insert(*ref).second) spans.push_back(*ref);
  }
  return spans;
}

Citation cite_spans(const ObjectId& revision, const ReadBudget& budget,
                    std::span<const SpanRef> spans) {
  Citation citation{.revisions = {revision.hex()}, .span_ids = std::vector<std::string>()};
  std::vector<CitedRange>& ranges = citation.ranges;
  for (const SpanRef ref : spans) {
    const Source& source = budget.sources()[ref.source];
    const std::string& path = source.entry().path;
    const Range bytes = source.spans()[ref.span].bytes;
    citation.span_ids->push_back(*source.id_of(ref.span));
    if (!std::ranges::contains(citation.paths, path)) citation.paths.emplace_back(path);
    if (!ranges.empty() && ranges.back().path == path && ranges.back().end == bytes.begin) {
      ranges.back().end = bytes.end;
    } else {
      ranges.push_back({path, "bytes", bytes.begin, bytes.end});
    }
  }
  return citation;
}

}  // namespace fossick
