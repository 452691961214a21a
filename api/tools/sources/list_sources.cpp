#include "api/call/make_tool.hpp"
#include "api/session/evidence_json.hpp"
#include "api/tools/sources/bound_evidence.hpp"

namespace fossick {

void describe(auto& json, const SourceEntry& source) {
  json.field("observationId", source.observation_id);
  json.field("representationId", source.representation_id);
  json.field("path", source.path);
  json.field("mediaType", source.media_type);
  json.field("spanCount", source.span_count);
  json.field("bytes", source.bytes);
  json.optional("diffFiles", source.diff_files);
  json.field("limitations", source.limitations);
}

void describe(auto& json, const SpanEntry& span) {
  json.field("spanId", span.span_id);
  json.field("representationId", span.representation_id);
  json.field("startByte", span.start_byte);
  json.field("endByte", span.end_byte);
  json.field("locator", span.locator);
}

void describe(auto& json, const SourceListPage& page) {
  json.field("sources", page.sources);
  json.field("spans", page.spans);
  json.field("labels", page.labels);
  json.optional("nextCursor", page.next_cursor);
}

// Pages list the sources first, and then all their spans.
class ListSourcesQuery {
 public:
  using Request = ListSourcesRequest;
  struct Position {
    uint64_t sources_listed = 0;
    uint64_t source = 0;  // `source` and `span` name the first span to list.
    uint64_t span = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "List the sources that you must read, then their spans, without text. The first page is "
          "enough to start: read each source by its representationId.",
      .group = ToolGroup::kSources};

  static void describe(Arguments& arguments, Request& request) { arguments.cursor(request.cursor); }

  ListSourcesQuery(const Call& call, const Request& /*request*/)
      : evidence_(call.component<BoundEvidence>()) {}

  Answer<std::optional<Position>> fill(Call& call, Position from,
                                       Draft<SourceListPage>& draft) const {
    const std::span<const Source> sources = evidence_.sources();
    auto [listed, source, span] = from;
    call.budget.start(json_size(*draft));
    while (listed < sources.size() &&
           TRY(add_entry(call.budget, draft[&SourceListPage::sources],
                         sources[listed].served_entry(), {}, "one source"))) {
      ++listed;
    }
    while (listed == sources.size() && source < sources.size()) {
      if (span == sources[source].spans().size()) {
        ++source;
        span = 0;
        continue;
      }
      const auto added = add_entry(call.budget, draft[&SourceListPage::spans],
                                   sources[source].entry_of(span), {}, "one span");
      if (!added.ok() && draft->sources.empty()) return added.error();
      if (!added.ok() || !*added) break;
      ++span;
    }
    draft.citation.revisions = {evidence_.revision().hex()};
    for (const SourceEntry& entry : draft->sources) draft.citation.paths.emplace_back(entry.path);
    if (source == sources.size()) return std::nullopt;
    return Position{listed, source, span};
  }

  static size_t memory() { return 0; }

 private:
  const BoundEvidence& evidence_;
};

template const Tool& tool_of<ListSourcesQuery>();

}  // namespace fossick
