#include "api/call/reply_json.hpp"
#include "api/tools/sources/bound_evidence.hpp"

namespace fossick {
namespace {

// The sources come first, then all their spans. Position: the sources listed, then a source and its
// span.
Answer<Draft> list_sources(Call& call, const Request& /*request*/, const Position& position) {
  const BoundEvidence::Turn turn = BoundEvidence::take_turn(call);
  const std::span<const Source> sources = turn.budget.sources();
  auto [listed, source, span] = position;
  SourceListPage page;
  call.budget.start(json_size(page));
  while (listed < sources.size() &&
         TRY(add_entry(call.budget, page.sources, sources[listed].entry(), {}, "one source"))) {
    ++listed;
  }
  while (listed == sources.size() && source < sources.size()) {
    if (span == sources[source].spans().size()) {
      ++source;
      span = 0;
      continue;
    }
    const auto added =
        add_entry(call.budget, page.spans, sources[source].entry_of(span), {}, "one span");
    if (!added.ok() && page.sources.empty()) return added.error();
    if (!added.ok() || !*added) break;
    ++span;
  }
  Draft draft{.citation = {.revisions = {turn.revision.hex()}}};
  for (const SourceEntry& entry : page.sources) draft.citation.paths.emplace_back(entry.path);
  draft.page = std::move(page);
  if (source < sources.size()) draft.next = {listed, source, span};
  return draft;
}

constexpr std::array kListSourcesArguments = {kCursorArgument};

}  // namespace

const Tool kListSourcesTool = {
    "list_sources",
    "List the sources that you must read, then their spans, without text. The first page is enough "
    "to start: read each source by its representationId.",
    kListSourcesArguments, open_afresh<list_sources>};

}  // namespace fossick
