#include <cmath>

#include "api/call/make_tool.hpp"
#include "api/tools/recall/entry_pages.hpp"
#include "api/tools/recall/history_ranker.hpp"
#include "api/tools/recall/previews.hpp"
#include "base/iso_date.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

// Turns `since` into a text that timestamps can be compared with. A time with a zone is converted
// to UTC.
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

// Answers one call of read_history.
class HistoryReading {
 public:
  HistoryReading(Call& call, const ReadHistoryRequest& request, EntryLists& lists,
                 Draft<HistoryPage>& draft)
      : call_(call),
        lists_(lists),
        request_(request),
        page_(draft),
        ranker_(call.component<HistoryRanker>()),
        query_(trim(request.query)),
        entry_id_(trim(request.entry_id)),
        offset_(entry_id_.empty() ? static_cast<size_t>(request.offset.value_or(0)) : 0),
        limit_(static_cast<size_t>(request.limit.value_or(query_.empty() ? 20 : 5))) {}

  Answer<std::optional<EntryPosition>> run(EntryPosition from) {
    constexpr size_t kMaxListingBytes = 50'000;  // MCP clients cut longer results.
    page_[&HistoryPage::pid] = process_id();
    EntryList& entries = *TRY(open_entries());
    std::optional<EntryPosition> next;
    if (!entry_id_.empty()) {
      page_[&HistoryPage::mode] = "entry";
      next = TRY(add_entry_part(page_, TRY(entries.find(call_, entry_id_)), from, call_.budget,
                                call_.screen));
    } else {
      since_ = TRY(earliest_timestamp(request_.since));
      TRY(query_.empty() || fallback_ ? list_newest(entries) : list_nearest(entries));
      fit_listing(page_, std::min(room(), kMaxListingBytes - kKiB), offset_, call_.screen);
    }
    if (!call_.budget.add(json_size(*page_), {.is_last = !next})) {
      return call_.budget.overflow("one entry", json_size(*page_));
    }
    page_.citation = {
        .revisions = {call_.commits->scope()->pin().hex()},
        .ranges = {{std::nullopt, "entries", offset_, offset_ + page_->entries.size()}}};
    return next;
  }

 private:
  size_t room() const { return call_.budget.room({.is_last = true}); }

  Answer<EntryList*> open_entries() {
    const Options& options = ranker_.options();
    const Workspace workspace = TRY(Workspace::choose(call_, options, request_.workspace));
    page_[&HistoryPage::workspace] = kRootPlaceholder;
    if (options.journal)
      page_[&HistoryPage::workspace] =
          call_.screen.text(workspace.folder).value_or(kRootPlaceholder);
    if (!TRY(ranker_.chooses_journal(request_.source))) {
      if (workspace.is_own) return TRY(lists_.commits(call_));
      return Failure(codes::kWorkspaceRefused, "only this repository's commits can be read");
    }
    JournalFiles files = TRY(workspace.read_journal(call_, options, !entry_id_.empty()));
    if (files.last_error())
      page_[&HistoryPage::history_last_error] = call_.screen.text(*files.last_error());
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

  bool is_wanted(const EntryList& entries, size_t index) const {
    return (since_.empty() || entries.timestamp(index) >= since_) &&
           (request_.machine.empty() ||
            entries.machine(index).value_or("local") == request_.machine);
  }

  // Takes the next candidate. Returns false once the listing is complete.
  Result<bool> offer(const EntryList& entries, size_t index) {
    constexpr size_t kMaxEntries = 500;  // More cannot fit a listing, so they are only counted.
    if (!is_wanted(entries, index) || ++matched_ <= offset_) return true;
    if (page_->entries.size() < kMaxEntries) {
      page_[&HistoryPage::entries].push_back(TRY(entries.entry(call_, index)));
    } else {
      page_[&HistoryPage::omitted] = page_->omitted.value_or(0) + 1;
    }
    return matched_ < offset_ + limit_;
  }

  Answer<> list_newest(EntryList& entries) {
    page_[&HistoryPage::mode] = query_.empty() ? "recency" : "lexical";
    size_t known = 0;
    for (size_t index = 0;; ++index) {
      if (index == known) known = TRY(entries.load(call_, 2 * index + offset_ + limit_));
      if (index == known || !TRY(offer(entries, index))) return {};
    }
  }

  Answer<> list_nearest(EntryList& entries) {
    Corpus& corpus = *TRY(entries.corpus(call_));
    std::vector<Ranked> ranking;
    TRY(ranker_.with_vectors(call_, [&](VectorIndex* vectors) -> Answer<> {
      page_[&HistoryPage::mode] = vectors == nullptr ? ServedText("lexical") : "semantic";
      if (vectors != nullptr) TRY(embed(corpus, *vectors));
      auto ranked = corpus.rank(query_, vectors, call_.reader.deadline());
      if (!ranked.ok()) return ranker_.model_failure(ranked.error());
      ranking = ranked.take();
      return {};
    }));
    for (const Ranked& ranked : ranking) {
      const size_t before = page_->entries.size();
      const bool wants_more = TRY(offer(entries, ranked.text));
      if (page_->entries.size() > before) {
        const ServedRef<HistoryEntry> entry = page_[&HistoryPage::entries].back();
        entry[&HistoryEntry::files] = std::nullopt;
        entry[&HistoryEntry::metadata_json] = std::nullopt;
        if (ranked.is_embedded)
          entry[&HistoryEntry::distance] =
              std::round(1e3 * std::max(0.0, 1.0 - ranked.score)) / 1e3;
      }
      if (!wants_more) break;
    }
    return {};
  }

  Answer<> embed(const Corpus& corpus, VectorIndex& vectors) {
    const auto indexed =
        corpus.embed(vectors, call_.reader.pool(), call_.reader.deadline().halfway());
    if (!indexed.ok()) return ranker_.model_failure(indexed.error());
    page_[&HistoryPage::indexed] = *indexed;
    page_[&HistoryPage::entry_count] = corpus.size();
    if (*indexed < corpus.size()) {
      page_[&HistoryPage::instruction] =
          "Older entries are not indexed yet, and match only by their words. Each call indexes "
          "more.";
    }
    if (const Status& saved = vectors.file_status(); !saved.ok()) {
      page_[&HistoryPage::history_last_error] =
          call_.screen.text(saved.error().at("the index is not saved").message());
    }
    return {};
  }

  Call& call_;
  EntryLists& lists_;
  const ReadHistoryRequest& request_;
  Draft<HistoryPage>& page_;
  HistoryRanker& ranker_;
  const std::string query_;
  const std::string entry_id_;
  const size_t offset_;
  const size_t limit_;
  std::string since_;
  size_t matched_ = 0;
  std::optional<JournalEntries> fallback_;
};

}  // namespace

class ReadHistoryQuery {
 public:
  using Request = ReadHistoryRequest;
  using Position = EntryPosition;

  static constexpr ToolInfo kInfo{
      .description =
          "Review past work and decisions: the newest entries, those nearest to a query, or one "
          "whole. Use it when you do not know the exact words. Listings hold previews.",
      .group = ToolGroup::kRecall,
      .wraps_result = true};

  static void describe(Arguments& arguments, Request& request) {
    arguments.text(request.query, {"query", "What to look for, in your own words."});
    arguments.number(request.limit,
                     {"limit", "Entries to give. Default: 20, or 5 with query.", "-n,--max-count"});
    arguments.number(
        request.offset,
        {.name = "offset", .help = "Entries to skip first.", .flags = "--skip", .min = 0});
    arguments.text(request.since,
                   {"since", "ISO 8601 prefix, in UTC; only entries at or after it.", "--since"});
    arguments.text(
        request.machine,
        {"machine", "A machine's label, or \"local\" for this checkout's own.", "--machine"});
    arguments.text(request.entry_id,
                   {"entry_id", "Give this one entry whole, even an archived one.", "--entry"});
    arguments.text(request.workspace,
                   {"workspace", "Absolute path of the project. Default: this repository."});
    arguments.choice(request.source,
                     {.name = "source",
                      .help = "Default: the journal if the host allows it, else the commits.",
                      .flags = "--commits",
                      .flag_help = "Read commits, even with --journal",
                      .flag_value = "commits",
                      .choices = "journal commits"});
    arguments.cursor(request.cursor);
  }

  Answer<std::optional<Position>> answer(Call& call, const Request& request, Position from,
                                         Draft<HistoryPage>& draft) {
    return HistoryReading(call, request, lists_, draft).run(from);
  }

  size_t memory() const { return lists_.memory(); }

 private:
  EntryLists lists_;  // Held here, they count against cacheMaxBytes.
};

template const Tool& tool_of<ReadHistoryQuery>();

}  // namespace fossick
