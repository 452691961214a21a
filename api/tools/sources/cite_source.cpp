#include "api/call/reply_json.hpp"
#include "api/tools/sources/bound_evidence.hpp"
#include "api/tools/sources/named_spans.hpp"
#include "extract/sentences.hpp"

namespace fossick {
namespace {

// The writer and the checker may disagree about where a sentence ends, so each part counts.
Answer<std::vector<std::string>> digests_of(const std::string& sentence) {
  constexpr size_t kMaxSentenceBytes = 4 * kKiB;
  std::vector<std::string> digests;
  if (sentence.size() <= kMaxSentenceBytes) {
    for (const Sentence& part : sentences_of(trim(sentence))) {
      digests.push_back(sentence_digest(part.normalised));
    }
  }
  if (!digests.empty()) return digests;
  return Failure(codes::kArgumentsInvalid, "the sentence must be prose of at most ",
                 kMaxSentenceBytes, " bytes; headings and code need no citation");
}

Answer<Draft> cite_source(Call& call, const Request& request, const Position& /*position*/) {
  std::vector<std::string> digests = TRY(digests_of(request.text("sentence")));
  const BoundEvidence::Turn turn = BoundEvidence::take_turn(call);
  const std::vector<SpanRef> spans = TRY(named_spans(call, request, turn.budget));
  for (const SpanRef ref : spans) {
    if (turn.budget.was_read(ref)) continue;
    return Failure(codes::kSpanNotRead, "the span ",
                   turn.budget.sources()[ref.source].id_of(ref.span), " has not been read");
  }
  Citation citation = cite_spans(turn.revision, turn.budget, spans);
  CitePage page{.span_ids = citation.span_ids.value()};
  if (!call.budget.add(json_size(page), {.is_last = true})) {
    return call.budget.overflow("this citation", json_size(page));
  }
  turn.cited.insert(digests.begin(), digests.end());
  citation.sentence_digests = std::move(digests);
  return Draft{std::move(page), std::move(citation)};
}

constexpr auto kCiteSourceArguments = std::to_array<Argument>({
    {"sentence", Argument::Kind::kText, "The sentence, as you wrote it.", true},
    {"spanIds", Argument::Kind::kTexts, "Spans that you have read, and that support it.", true},
});

}  // namespace

const Tool kCiteSourceTool = {
    "cite_source",
    "Name the spans that support one sentence. Call it for each sentence that you add.",
    kCiteSourceArguments, open_afresh<cite_source>};

}  // namespace fossick
