#include "api/call/make_tool.hpp"
#include "api/session/evidence_json.hpp"
#include "api/tools/sources/bound_evidence.hpp"
#include "api/tools/sources/named_spans.hpp"

namespace fossick {

void describe(auto& json, const SourceTextPage& page) {
  json.field("spans", page.spans);
  json.field("withheldSpanIds", page.withheld_span_ids);
  json.optional("nextFromByte", page.next_from_byte);
  json.field("remainingBudgetBytes", page.remaining_budget_bytes);
  json.field("labels", page.labels);
}

namespace {

// The indexes of the spans of one file of a diff, or of one hunk.
Answer<Range> diff_spans(const Source& source, size_t file, size_t hunk) {
  const auto& files = source.extracted().diff_files;
  if (!files)
    return Failure(codes::kArgumentsInvalid, "the source is no diff, so it has no diffFile");
  if (file > files->size()) {
    return Failure(codes::kArgumentsInvalid, "the diff has ", counted(files->size(), "file"));
  }
  if (const size_t hunks = (*files)[file - 1].hunks.size(); hunk > hunks) {
    return Failure(codes::kArgumentsInvalid, "file ", file, " has ", counted(hunks, "hunk"));
  }
  const auto is_asked = [&](const Span& span) {
    const Place& place = span.place;
    return place.number == file &&
           (hunk == 0 || place.hunk == hunk || place.kind == PlaceKind::kFile);
  };
  const std::vector<Span>& spans = source.spans();
  const auto first = std::ranges::find_if(spans, is_asked);
  if (first == spans.end()) {
    return Failure(codes::kObjectBinary, "the hunk is not UTF-8, and was left out")
        .advise("Read another.");
  }
  return Range{
      static_cast<uint32_t>(first - spans.begin()),
      static_cast<uint32_t>(std::find_if_not(first, spans.end(), is_asked) - spans.begin())};
}

// The indexes of the spans from the one that holds `fromByte` on.
Answer<Range> window_spans(const Source& source, const ReadSourceRequest& request) {
  const std::vector<Span>& spans = source.spans();
  Range window{0, static_cast<uint32_t>(spans.size())};
  if (const auto file = request.diff_file) {
    window = TRY(diff_spans(source, static_cast<size_t>(*file),
                            static_cast<size_t>(request.diff_hunk.value_or(0))));
  }
  const auto from = static_cast<uint64_t>(request.from_byte.value_or(0));
  const uint32_t end = window.empty() ? 0 : spans[window.end - 1].bytes.end;
  if (from > end) {
    return Failure(codes::kArgumentsInvalid, "fromByte ", from, " is past the end, which is ", end);
  }
  const auto holder = std::ranges::partition_point(
      spans, [from](const Span& span) { return span.bytes.end <= from; });
  window.begin = std::max(window.begin, static_cast<uint32_t>(holder - spans.begin()));
  return window;
}

// Fills one page. Nothing counts as read until finish().
class SpanReader {
 public:
  SpanReader(Call& call, ReadBudget& budget, Draft<SourceTextPage>& draft)
      : call_(call), budget_(budget), draft_(draft) {
    call.budget.start(json_size(
        SourceTextPage{.next_from_byte = UINT32_MAX, .remaining_budget_bytes = UINT32_MAX}));
  }

  // Adds all the spans that `spanIds` names, or fails.
  Answer<> add_named(const ReadSourceRequest& request) {
    const std::vector<SpanRef> spans = TRY(named_spans(request.span_ids, call_.screen, budget_));
    size_t bytes = 0;
    for (const SpanRef ref : spans) bytes += cost_of(ref);
    if (!budget_.affords(bytes)) {
      return budget_.exhausted(codes::kBudgetExhausted, "this read", bytes);
    }
    for (size_t fitted = 0; fitted < spans.size(); ++fitted) {
      if (TRY(add(spans[fitted]))) continue;
      return Failure(codes::kResponseBound, "only the first ", fitted, " of these spans fit a page")
          .advise("Ask for fewer at once.");
    }
    return {};
  }

  Answer<> add_window(const ReadSourceRequest& request) {
    const std::string& id = request.representation_id;
    const std::optional<size_t> index = budget_.find_source(id);
    if (!index)
      return Failure(codes::kSpanUnknown, "no bound source has the id ", call_.screen.quote(id));
    const Source& source = budget_.sources()[*index];
    const auto max_bytes = static_cast<size_t>(
        request.max_bytes.value_or(static_cast<int64_t>(call_.limits.tool_output_cap_bytes)));
    size_t bytes = 0;
    size_t text_bytes = 0;
    for (Range window = TRY(window_spans(source, request)); !window.empty(); ++window.begin) {
      const SpanRef ref{*index, window.begin};
      bytes += cost_of(ref);
      text_bytes += source.is_withheld(ref.span) ? 0 : source.size_of(ref.span);
      if (budget_.affords(bytes) && text_bytes <= max_bytes && TRY(add(ref))) continue;
      draft_[&SourceTextPage::next_from_byte] = source.spans()[ref.span].bytes.begin;
      if (!read_.empty() || !draft_->withheld_span_ids.empty()) break;
      if (!budget_.affords(bytes)) {
        return budget_.exhausted(codes::kBudgetExhausted, "the next span", bytes);
      }
      return Failure(codes::kArgumentsInvalid, "the next span has ", text_bytes,
                     " bytes, above maxBytes");
    }
    return {};
  }

  void finish(const ObjectId& revision) {
    for (const SpanRef ref : read_) budget_.read(ref);
    draft_[&SourceTextPage::remaining_budget_bytes] = budget_.remaining();
    draft_.citation = cite_spans(revision, budget_, read_);
  }

 private:
  size_t cost_of(SpanRef ref) const {
    const Source& source = budget_.sources()[ref.source];
    return source.is_withheld(ref.span) ? 0 : source.cost_of(ref.span);
  }

  // Returns false if the page is full.
  Answer<bool> add(SpanRef ref) {
    constexpr PageBudget::Effects kNoCursor{.is_last = true};
    const Source& source = budget_.sources()[ref.source];
    const bool is_first = read_.empty() && draft_->withheld_span_ids.empty();
    Answer<bool> added = source.is_withheld(ref.span)
                             ? add_entry(call_.budget, draft_[&SourceTextPage::withheld_span_ids],
                                         source.id_of(ref.span), kNoCursor, "one id")
                             : add_entry(call_.budget, draft_[&SourceTextPage::spans],
                                         source.text_of(ref.span), kNoCursor, "one span");
    if (!added.ok()) return is_first ? added : false;
    if (*added && !source.is_withheld(ref.span)) read_.push_back(ref);
    return added;
  }

  Call& call_;
  ReadBudget& budget_;
  Draft<SourceTextPage>& draft_;
  std::vector<SpanRef> read_;
};

}  // namespace

class ReadSourceQuery {
 public:
  using Request = ReadSourceRequest;

  static constexpr ToolInfo kInfo{.description =
                                      "Read spans of a source, within this step's budget. A diff "
                                      "begins with a manifest of its files.",
                                  .group = ToolGroup::kSources};

  static void describe(Arguments& arguments, Request& request) {
    arguments.texts(request.span_ids,
                    {"spanIds", "Read exactly these spans, in place of a window."});
    arguments.text(request.representation_id,
                   {"representationId", "The source to read a window of."});
    arguments.number(request.from_byte,
                     {.name = "fromByte",
                      .help = "Start at the span that holds this byte, such as a nextFromByte.",
                      .min = 0});
    arguments.number(request.max_bytes, {"maxBytes", "At most this much text."});
    arguments.number(request.diff_file, {"diffFile", "Only this file of a diff's manifest."});
    arguments.number(request.diff_hunk, {"diffHunk", "Only this hunk of diffFile."});
  }

  static Answer<> check(const Call& /*call*/, const Request& request) {
    const bool has_window = request.from_byte > 0 || request.diff_file;
    if (request.span_ids.empty() ? request.representation_id.empty() : has_window) {
      return Failure(codes::kArgumentsInvalid,
                     "give either spanIds, or a representationId with its window");
    }
    if (request.diff_hunk && !request.diff_file)
      return Failure(codes::kArgumentsInvalid, "the argument diffHunk needs diffFile");
    return {};
  }

  static Answer<> answer(Call& call, const Request& request, Draft<SourceTextPage>& draft) {
    auto& evidence = call.component<BoundEvidence>();
    return evidence.with_state([&](BoundEvidence::State& state) -> Answer<> {
      SpanReader reader(call, state.budget, draft);
      TRY(request.span_ids.empty() ? reader.add_window(request) : reader.add_named(request));
      TRY(call.reader.deadline().check());  // A cancelled read is not a read.
      reader.finish(evidence.revision());
      return {};
    });
  }

  static size_t memory() { return 0; }
};

template const Tool& tool_of<ReadSourceQuery>();

}  // namespace fossick
