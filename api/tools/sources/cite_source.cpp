#include "api/call/make_tool.hpp"
#include "api/tools/sources/bound_evidence.hpp"
#include "api/tools/sources/named_spans.hpp"
#include "extract/prose/sentences.hpp"

namespace fossick {

void describe(auto& json, const CitePage& page) {
  json.field("accepted", page.accepted);
  json.field("spanIds", page.span_ids);
  json.field("labels", page.labels);
}

class CiteSourceQuery {
 public:
  using Request = CiteSourceRequest;

  static constexpr ToolInfo kInfo{
      .description =
          "Name the spans that support one sentence. Call it for each sentence that you add.",
      .group = ToolGroup::kSources};

  static void describe(Arguments& arguments, Request& request) {
    arguments.text(
        request.sentence,
        {.name = "sentence", .help = "The sentence, as you wrote it.", .is_required = true});
    arguments.texts(request.span_ids, {.name = "spanIds",
                                       .help = "Spans that you have read, and that support it.",
                                       .is_required = true});
  }

  static Answer<> answer(Call& call, const Request& request, Draft<CitePage>& draft) {
    std::vector<std::string> digests = TRY(digests_of(request.sentence, call.reader.deadline()));
    auto& evidence = call.component<BoundEvidence>();
    return evidence.with_state([&](BoundEvidence::State& state) -> Answer<> {
      const std::vector<SpanRef> spans =
          TRY(named_spans(request.span_ids, call.screen, state.budget));
      for (const SpanRef ref : spans) {
        ServedText id = evidence.sources()[ref.source].id_of(ref.span);
        if (!state.budget.was_read(ref))
          return Failure(codes::kSpanNotRead, "the span ", *id, " has not been read");
        draft[&CitePage::span_ids].push_back(std::move(id));
      }
      if (!call.budget.add(json_size(*draft), {.is_last = true}))
        return call.budget.overflow("this citation", json_size(*draft));
      TRY(call.reader.deadline().check());
      state.cited.insert_range(digests);
      draft.citation = cite_spans(evidence.revision(), state.budget, spans);
      draft.citation.sentence_digests = std::move(digests);
      return {};
    });
  }

  static size_t memory() { return 0; }

 private:
  // The caller's sentence may be several to our splitter, and may be in any page's markup, so each
  // reading of it is cited.
  static Answer<std::vector<std::string>> digests_of(const std::string& sentence,
                                                     const Deadline& deadline) {
    constexpr size_t kMaxSentenceBytes = 4 * kKiB;
    std::vector<std::string> digests;
    for (const Markup markup : {Markup::kMarkdown, Markup::kRestructuredText, Markup::kHtml}) {
      if (sentence.size() > kMaxSentenceBytes) break;
      for (const Sentence& part : TRY(sentences_of(trim(sentence), markup, deadline))) {
        std::string digest = sentence_digest(part.normalised);
        if (!std::ranges::contains(digests, digest)) digests.push_back(std::move(digest));
      }
      if (digests.empty()) break;
    }
    if (!digests.empty()) return digests;
    return Failure(codes::kArgumentsInvalid, "the sentence must be prose of at most ",
                   kMaxSentenceBytes, " bytes; headings and code need no citation");
  }
};

template const Tool& tool_of<CiteSourceQuery>();

}  // namespace fossick
