
#include <cmath>

#include "api/call/reply_json.hpp"
#include "api/tools/recall/history_ranker.hpp"
#include "api/tools/recall/previews.hpp"
#include "base/iso_date.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

// What timestamps are compared with, as text. A whole time is moved to UTC, and loses its zone.
Answer<std::string> earliest_timestamp(const std::string& since) {
  constexpr std::string_view kShape = "0000-00-00T00:00:00";
  const auto fits = [](char typed, char shape) {
    return shape == '0' ? is_digit(typed) : typed == shape;
  };
  if (std::ranges::equal(since, kShape.substr(0, since.size()), fits)) return since;
  if (const std::optional<Period> period = parse_iso_date(since)) {
    const CommitTime moment{static_cast<uint64_t>(std::max<int64_t>(period->first, 0))};
    return moment.iso8601().value_or("").substr(0, kShape.size());
  }
  return Failure(
      codes::kArgumentsInvalid,
      "the argument since must begin an ISO 8601 time, such as 2026-03 or 2026-03-04T09:00");
}

// One call.
class HistoryReading {
 public:
  HistoryReading(Call& call, const Request& request, EntryLists& lists)
      : call_(call),
        lists_(lists),
        request_(request),
        ranker_(static_cast<HistoryRanker&>(*call.recall)),
        query_(trim(request["query"].text())),
        entry_id_(trim(request["entry_id"].text())),
        offset_(entry_id_.empty() ? static_cast<size_t>(request.number("offset").value_or(0)) : 0),
        limit_(static_cast<size_t>(request.number("limit").value_or(query_.empty() ? 20 : 5))) {}

  Answer<Draft> run() {
    constexpr size_t kMaxListingBytes = 50'000;  // What Claude Code lets a result have.
    const auto turn = TRY(ranker_.take_turn(call_));
    EntryList& entries = *TRY(open_entries());
    if (!entry_id_.empty()) {
      page_.mode = "entry";
      page_.entries.push_back(TRY(entries.find(call_, entry_id_)));
      fit_whole_entry(page_, room());
    } else {
      since_ = TRY(earliest_timestamp(request_.text("since")));
      TRY(query_.empty() || fallback_ ? list_newest(entries) : list_nearest(entries));
      fit_listing(page_, std::min(room(), kMaxListingBytes - kKiB), offset_);
    }
    if (!call_.budget.add(json_size(page_), {.is_last = true})) {
      return call_.budget.overflow("one entry", json_size(page_));
    }
    Citation citation{
        .revisions = {call_.commits->scope()->pin().hex()},
        .ranges = {{std::nullopt, "entries", offset_, offset_ + page_.entries.size()}}};
    return Draft{std::move(page_), std::move(citation)};
  }

 private:
  size_t room() const { return call_.budget.room({.is_last = true}); }

  Answer<EntryList*> open_entries() {
    const Options& options = ranker_.options();
    const Workspace workspace = TRY(Workspace::choose(call_, options, request_.text("workspace")));
    page_.workspace = kRootPlaceholder;
    if (options.journal)
      page_.workspace = call_.screen.serve(workspace.folder).value_or(page_.workspace);
    if (!TRY(ranker_.chooses_journal(request_["source"].text()))) {
      if (workspace.is_own) return TRY(lists_.commits(call_));
      return Failure(codes::kWorkspaceRefused, "only this repository's commits can be read");
    }
    JournalFiles files = TRY(workspace.read_journal(call_, options, !entry_id_.empty()));
    if (files.last_error()) page_.history_last_error = call_.screen.serve(*files.last_error());
    if (workspace.project) return &lists_.journal(std::move(files), call_.screen);

    std::vector<JournalEntry> claimed = files.entries();
    std::erase_if(claimed, [&workspace](const JournalEntry& entry) {
      const Json metadata = metadata_of(entry);
      const std::string_view folder = metadata["claimed_workspace"].text();
      const Result<std::string> real = folder.starts_with('/') ? real_path(folder) : missing("");
      return !real.ok() || *real != workspace.folder;
    });
    fallback_.emplace(claimed, call_.screen);
    if (entry_id_.empty() && !query_.empty()) fallback_->keep_matching(query_);
    return &*fallback_;
  }

  // Takes the next candidate. Returns false once the listing is complete.
  Result<bool> offer(const EntryList& entries, size_t index) {
    constexpr size_t kMaxEntries = 500;  // More cannot fit a listing, so they are only counted.
    const std::string_view machine = request_["machine"].text();
    if (!since_.empty() && entries.timestamp(index) < since_) return true;
    if (!machine.empty() && entries.machine(index).value_or("local") != machine) return true;
    if (++matched_ <= offset_) return true;
    if (page_.entries.size() < kMaxEntries) {
      page_.entries.push_back(TRY(entries.entry(call_, index)));
    } else {
      page_.omitted = page_.omitted.value_or(0) + 1;
    }
    return matched_ < offset_ + limit_;
  }

  Answer<> list_newest(EntryList& entries) {
    page_.mode = query_.empty() ? "recency" : "lexical";
    size_t known = 0;
    for (size_t index = 0;; ++index) {
      if (index == known) known = TRY(entries.load(call_, 2 * index + offset_ + limit_));
      if (index == known || !TRY(offer(entries, index))) return {};
    }
  }

  Answer<> list_nearest(EntryList& entries) {
    Corpus& corpus = *TRY(entries.corpus(call_));
    VectorIndex* vectors = TRY(ranker_.vectors());
    page_.mode = vectors == nullptr ? "lexical" : "semantic";
    if (vectors != nullptr) TRY(embed(corpus, *vectors));
    const auto ranking = corpus.rank(query_, vectors, call_.reader.deadline());
    if (!ranking.ok()) return ranker_.model_failure(ranking.error());
    for (const Ranked& ranked : *ranking) {
      const size_t before = page_.entries.size();
      const bool wants_more = TRY(offer(entries, ranked.text));
      if (page_.entries.size() > before) {
        HistoryEntry& entry = page_.entries.back();
        entry.files.reset();
        entry.metadata_json.reset();
        if (ranked.cosine)
          entry.distance = std::round(1e3 * std::max(0.0, 1.0 - *ranked.cosine)) / 1e3;
      }
      if (!wants_more) break;
    }
    return {};
  }

  Answer<> embed(const Corpus& corpus, VectorIndex& vectors) {
    const auto indexed =
        corpus.embed(vectors, call_.reader.pool(), call_.reader.deadline().halfway());
    if (!indexed.ok()) return ranker_.model_failure(indexed.error());
    page_.indexed = *indexed;
    page_.entry_count = corpus.size();
    if (*indexed < corpus.size()) {
      page_.instruction =
          "Older entries are not indexed yet, and match only by their words. Each call indexes "
          "more.";
    }
    if (const Status& saved = vectors.file_status(); !saved.ok()) {
      page_.history_last_error = saved.error().at("the index is not saved").message();
    }
    return {};
  }

  Call& call_;
  EntryLists& lists_;
  const Request& request_;
  HistoryRanker& ranker_;
  const std::string query_;
  const std::string entry_id_;
  const size_t offset_;
  const size_t limit_;
  std::string since_;
  size_t matched_ = 0;
  std::optional<JournalEntries> fallback_;
  HistoryPage page_{.pid = process_id()};
};

// As a query, the lists count against cacheMaxBytes.
class ReadHistoryQuery final : public Query {
 public:
  static Answer<std::unique_ptr<Query>> open(Call& /*call*/, const Request& /*request*/) {
    return std::make_unique<ReadHistoryQuery>();
  }

  Answer<Draft> page(Call& call, const Position& /*position*/) override {
    return HistoryReading(call, *call.request, lists_).run();
  }

  size_t memory() const override { return lists_.memory(); }

 private:
  EntryLists lists_;
};

constexpr auto kReadHistoryArguments = std::to_array<Argument>({
    {"query", Argument::Kind::kText, "What to look for, in your own words."},
    {"limit", Argument::Kind::kNumber, "Entries to give. Default: 20, or 5 with query."},
    {.name = "offset",
     .kind = Argument::Kind::kNumber,
     .description = "Entries to skip first.",
     .min = 0},
    {"since", Argument::Kind::kText, "ISO 8601 prefix, in UTC; only entries at or after it."},
    {"machine", Argument::Kind::kText, "A machine's label, or \"local\" for this checkout's own."},
    {"entry_id", Argument::Kind::kText, "Give this one entry whole, even an archived one."},
    {"workspace", Argument::Kind::kText, "Absolute path of the project. Default: this repository."},
    {.name = "source",
     .kind = Argument::Kind::kChoice,
     .description = "Default: the journal if the host allows it, else the commits.",
     .choices = "journal commits"},
});

}  // namespace

const Tool kReadHistoryTool = {
    .name = "read_history",
    .description =
        "Review past work and decisions: the newest entries, those nearest to a query, or "
        "one whole. Use it when you do not know the exact words. Listings hold previews.",
    .arguments = kReadHistoryArguments,
    .open = ReadHistoryQuery::open,
    .wraps_result = true,
    .has_one_query = true};

}  // namespace fossick
