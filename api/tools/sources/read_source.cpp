#include "api/call/reply_json.hpp"
#include "api/tools/sources/bound_evidence.hpp"
#include "api/tools/sources/named_spans.hpp"

namespace fossick {
namespace {

Answer<> check_read(const Call& /*call*/, const Request& request) {
  const bool has_window = request.number("fromByte").value_or(0) > 0 || request.has("diffFile");
  if (request.has("spanIds") ? has_window : !request.has("representationId")) {
    return Failure(codes::kArgumentsInvalid,
                   "give either spanIds, or a representationId with its window");
  }
  if (request.has("diffHunk") && !request.has("diffFile")) {
    return Failure(codes::kArgumentsInvalid, "the argument diffHunk needs diffFile");
  }
  return {};
}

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
Answer<Range> window_spans(const Source& source, const Request& request) {
  const std::vector<Span>& spans = source.spans();
  Range window{0, static_cast<uint32_t>(spans.size())};
  if (const auto file = request.number("diffFile")) {
    window = TRY(diff_spans(source, static_cast<size_t>(*file),
                            static_cast<size_t>(request.number("diffHunk").value_or(0))));
  }
  const int64_t from = request.number("fromByte").value_or(0);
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
  explicit SpanReader(Call& call) : call_(call), turn_(BoundEvidence::take_turn(call)) {
    call.budget.start(json_size(
        SourceTextPage{.next_from_byte = UINT32_MAX, .remaining_budget_bytes = UINT32_MAX}));
  }

  // All or nothing.
  Answer<> add_named(const Request& request) {
    const std::vector<SpanRef> spans = TRY(named_spans(call_, request, turn_.budget));
    size_t bytes = 0;
    for (const SpanRef ref : spans) bytes += cost_of(ref);
    if (!turn_.budget.affords(bytes)) {
      return turn_.budget.exhausted(codes::kBudgetExhausted, "this read", bytes);
    }
    for (size_t fitted = 0; fitted < spans.size(); ++fitted) {
      if (TRY(add(spans[fitted]))) continue;
      return Failure(codes::kResponseBound, "only the first ", fitted, " of these spans fit a page")
          .advise("Ask for fewer at once.");
    }
    return {};
  }

  Answer<> add_window(const Request& request) {
    const std::string id = request.text("representationId");
    const std::optional<size_t> index = turn_.budget.find_source(id);
    if (!index)
      return Failure(codes::kSpanUnknown, "no bound source has the id ", call_.screen.quote(id));
    const Source& source = turn_.budget.sources()[*index];
    const auto max_bytes = static_cast<size_t>(
        request.number("maxBytes")
            .value_or(static_cast<int64_t>(call_.limits.tool_output_cap_bytes)));
    size_t bytes = 0;
    for (Range window = TRY(window_spans(source, request)); !window.empty(); ++window.begin) {
      const SpanRef ref{*index, window.begin};
      bytes += cost_of(ref);
      if (turn_.budget.affords(bytes) && bytes <= max_bytes && TRY(add(ref))) continue;
      page_.next_from_byte = source.spans()[ref.span].bytes.begin;
      if (!read_.empty() || !page_.withheld_span_ids.empty()) break;
      if (!turn_.budget.affords(bytes)) {
        return turn_.budget.exhausted(codes::kBudgetExhausted, "the next span", bytes);
      }
      return Failure(codes::kArgumentsInvalid, "the next span has ", bytes,
                     " bytes, above maxBytes");
    }
    return {};
  }

  Draft finish() {
    for (const SpanRef ref : read_) turn_.budget.read(ref);
    page_.remaining_budget_bytes = turn_.budget.remaining();
    return {std::move(page_), cite_spans(turn_.revision, turn_.budget, read_)};
  }

 private:
  size_t cost_of(SpanRef ref) const {
    const Source& source = turn_.budget.sources()[ref.source];
    return source.is_withheld(ref.span) ? 0 : source.size_of(ref.span);
  }

  // Returns false if the page is full.
  Answer<bool> add(SpanRef ref) {
    constexpr PageBudget::Effects kNoCursor{.is_last = true};
    const Source& source = turn_.budget.sources()[ref.source];
    const bool is_first = read_.empty() && page_.withheld_span_ids.empty();
    Answer<bool> added =
        source.is_withheld(ref.span)
            ? add_entry(call_.budget, page_.withheld_span_ids, source.id_of(ref.span), kNoCursor,
                        "one id")
            : add_entry(call_.budget, page_.spans, source.text_of(ref.span), kNoCursor, "one span");
    if (!added.ok()) return is_first ? added : false;
    if (*added && !source.is_withheld(ref.span)) read_.push_back(ref);
    return added;
  }

  Call& call_;
  BoundEvidence::Turn turn_;
  SourceTextPage page_;
  std::vector<SpanRef> read_;
};

Answer<Draft> read_source(Call& call, const Request& request, const Position& /*position*/) {
  SpanReader reader(call);
  TRY(request.has("spanIds") ? reader.add_named(request) : reader.add_window(request));
  return reader.finish();
}

constexpr auto kReadSourceArguments = std::to_array<Argument>({
    {"spanIds", Argument::Kind::kTexts, "Read exactly these spans, in place of a window."},
    {"representationId", Argument::Kind::kText, "The source to read a window of."},
    {.name = "fromByte",
     .kind = Argument::Kind::kNumber,
     .description = "Start at the span that holds this byte, such as a nextFromByte.",
     .min = 0},
    {"maxBytes", Argument::Kind::kNumber, "At most this much text."},
    {"diffFile", Argument::Kind::kNumber, "Only this file of a diff's manifest."},
    {"diffHunk", Argument::Kind::kNumber, "Only this hunk of diffFile."},
});

}  // namespace

const Tool kReadSourceTool = {"read_source",
                              "Read spans of a source, within this step's budget. A diff begins "
                              "with a manifest of its files.",
                              kReadSourceArguments, open_afresh<read_source>, check_read};

}  // namespace fossick
