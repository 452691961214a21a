#include "api/call/make_tool.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/search_hits.hpp"
#include "api/tools/history/search_windows.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/unmatched_paths.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {

void describe(auto& json, const NeedleCounts& counts) {
  json.field("path", counts.path);
  json.field("before", counts.before);
  json.field("after", counts.after);
}

void describe(auto& json, const ChangedLine& line) {
  json.field("path", line.path);
  json.field("sign", line.sign);
  json.field("line", line.line);
  json.field("text", line.text);
  json.optional("truncated", line.truncated);
  json.optional("lossy", line.lossy);
}

void describe(auto& json, const SearchMatch& match) {
  describe_commit(json, match);
  json.field("files", match.files);
  json.optional("counts", match.counts);
  json.optional("lines", match.lines);
  json.optional("atShallowCut", match.at_shallow_cut);
  describe_extras(json, match);
}

void describe(auto& json, const ScanRange& range) {
  json.field("start", range.start);
  json.field("end", range.end);
}

void describe(auto& json, const SearchPage& page) {
  json.field("matches", page.matches);
  json.field("scanRange", page.scan_range);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

class SearchQuery {
 public:
  using Request = SearchRequest;
  // The next hit to serve. Commits are counted along the walk.
  struct Position {
    uint64_t window_start = 0;
    uint64_t commit = 0;
    uint32_t hit = 0;   // Within the file.
    uint32_t file = 0;  // Among the commit's matches.
    Included::Place within;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "Find the commits that added or removed a text (git log -S), newest first; use mode "
          "\"lines\" for a changed value (-G). No matches with a nextCursor means go on.",
      .command = {"search", "NEEDLE [REV | FROM..TO] [-- PATH...]",
                  "Find the commits that added or removed a text"},
      .group = ToolGroup::kCoreHistory,
      .citation = CitationForm::kMatchedCommits};

  static void describe(Arguments& arguments, Request& request) {
    arguments.needle(request.needle, {.name = "needle",
                                      .help = "The text.",
                                      .flags = "-e,-S",
                                      .is_required = true,
                                      .is_word = true});
    describe_range(arguments, request.range);
    arguments.paths(request.paths, kPaths);
    arguments.live_flag(
        request.until_match,
        {"untilMatch", "Skip windows without a match. Usually wanted.", "--until-match",
         "With --json, print no page for a window without a match"});
    arguments.choice(request.mode, {.name = "mode",
                                    .help = "\"lines\" shows each changed line that holds it.",
                                    .flags = "-G,--lines",
                                    .flag_help = "Show every added or removed line that holds it",
                                    .flag_value = "lines",
                                    .fallback = "count",
                                    .choices = "count lines"});
    arguments.flag(request.counts,
                   {"counts", "Give each file's count before and after.", "--counts"});
    arguments.flag(request.first_parent, kFirstParent);
    arguments.cursor(request.cursor);
    arguments.date(request.since, kSince);
    arguments.date(request.until, kUntil);
    arguments.needle(request.message, kMessage);
    describe_walk(arguments, request.walk);
    arguments.flag(request.literal_needle, unlisted("literalNeedle"));
  }

  static Answer<> check(const Call& call, const Request& request) {
    TRY(WalkRequest::of(request).check(call));
    if (request.mode != "lines" || !request.needle.contains('\n')) return {};
    return Failure(codes::kArgumentsInvalid,
                   "in the mode lines, the needle must not hold a line break");
  }

  SearchQuery(const Call& call, const Request& request)
      : request_(request),
        walk_(WalkRequest::of(request)),
        attributes_(call.attributes),
        max_windows_(request.until_match ? call.limits.search_max_windows_per_call : 1),
        unmatched_(request.paths, walk_.glob.has_value(), call.screen),
        includer_(call, walk_),
        hits_([this, &screen = call.screen](ObjectReader& reader, size_t candidate) {
          return collect(reader, candidate, screen);
        }) {}

  Answer<> open(Call& call) {
    const Pattern& needle =
        needle_.emplace(TRY(compile_pattern("needle", request_.needle, needle_syntax())));
    windows_ = std::make_unique<SearchWindows>(
        TRY(CommitSelection::open(call, walk_, {.checks_status = false})), call,
        SearchWindows::Question{walk_, needle, wants_lines(), request_.counts,
                                includer_.has_work()});
    TRY(unmatched_.look_in(call.reader, TRY(call.load(request_.range.to))->tree()));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<SearchPage>& draft) {
    size_t windows_left = max_windows_;
    SearchWindows::Window window;
    std::optional<Position> next = from;
    // A window's matches are so short as text that such a page goes on to the next window.
    for (bool is_first = true; is_first || (call.screen.grants().text_pages && windows_left > 0 &&
                                            next && next->commit == window.end && !window.obstacle);
         is_first = false) {
      window = TRY(find_window(call, *next, windows_left));
      draft[&SearchPage::scan_range] = ScanRange{from.window_start, window.end};
      if (window.is_last) {
        TRY(unmatched_.look_in(call.reader, windows_->walk()));
        draft[&SearchPage::unmatched_paths] = unmatched_.served();
      }
      if (is_first) call.budget.start(json_size(*draft));
      next = TRY(add_matches(call, draft[&SearchPage::matches], window, *next));
    }
    if (next) draft[&SearchPage::unmatched_paths] = std::nullopt;

    draft.citation = walk_.cite(call.screen);
    draft.citation.ranges = {{std::nullopt, "entries", from.window_start, window.end}};
    auto& matched = draft.citation.matched_commits.emplace();
    for (const SearchMatch& match : draft->matches) matched.push_back(match.commit);
    return next;
  }

  size_t memory() const { return windows_->memory() + paused_.memory() + hits_.memory(); }

 private:
  using Matches = ServedRef<std::vector<SearchMatch>>;
  using Candidate = SearchWindows::Candidate;

  enum class Verdict : uint8_t { kUnknown, kHit, kMiss };
  using Verdicts = GrowingArray<std::atomic<Verdict>>;

  bool wants_lines() const { return request_.mode == "lines"; }
  Pattern::Syntax needle_syntax() const {
    return {walk_.regex && !request_.literal_needle, walk_.ignore_case};
  }

  // NOLINTNEXTLINE(misc-no-recursion): see collect_extras().
  Result<std::optional<FileHits>> collect(ObjectReader& reader, size_t index,
                                          const Screen& screen) {
    const Candidate candidate = windows_->candidates()[index];
    const Pickaxe::Outcome& outcome = windows_->outcome(candidate.commit);
    if (outcome.failure) return *outcome.failure;
    if (candidate.file == SearchWindows::kExtras) return collect_extras(reader, index, screen);
    const Pickaxe::FileMatch& match = outcome.matches[candidate.file];
    if (!walk_.status.empty() && !std::ranges::contains(walk_.status, *status_of(match.change)))
      return std::nullopt;
    if (wants_lines() && TRY(Attributes::mark_binary(attributes_.get(), reader, match.change.path)))
      return std::nullopt;
    auto hits = TRY(FileHits::collect(reader, match, wants_lines() ? &needle_.value() : nullptr,
                                      screen, paused_));
    if (includer_.has_work())
      (*verdicts_)[static_cast<uint32_t>(index)] = hits ? Verdict::kHit : Verdict::kMiss;
    // The table keeps the summary, so that the page need not inflate the commit.
    if (hits) TRY(windows_->walk().rules().table->summarise(reader, commit_of(candidate)));
    return hits;
  }

  // NOLINTNEXTLINE(misc-no-recursion): a file's candidate never leads back here.
  Result<std::optional<FileHits>> collect_extras(ObjectReader& reader, size_t index,
                                                 const Screen& screen) {
    const Candidate candidate = windows_->candidates()[index];
    const std::vector<Pickaxe::FileMatch>& matches = windows_->outcome(candidate.commit).matches;
    std::vector<FileChange> changes;
    for (size_t file = 0; file < matches.size(); ++file) {
      const auto number = static_cast<uint32_t>(index - matches.size() + file);
      if ((*verdicts_)[number] == Verdict::kUnknown) TRY(collect(reader, number, screen));
      if ((*verdicts_)[number] == Verdict::kHit) changes.push_back(matches[file].change);
    }
    if (changes.empty()) return std::nullopt;
    return FileHits::of(TRY(includer_.make(reader, commit_of(candidate), changes)));
  }

  const Commit& commit_of(Candidate candidate) const {
    return *windows_->commits()[candidate.commit];
  }

  size_t first_candidate_from(size_t commit, size_t file = 0) const {
    const std::vector<Candidate>& candidates = windows_->candidates();
    const Candidate first{static_cast<uint32_t>(commit), static_cast<uint32_t>(file)};
    return static_cast<size_t>(std::ranges::lower_bound(candidates, first) - candidates.begin());
  }

  // Passes over windows without a match if the request allows it, gathering their labels.
  Answer<SearchWindows::Window> find_window(Call& call, Position from, size_t& windows_left) {
    const size_t start = from.window_start;
    const bool is_amid_matches = from.commit > start || from.file > 0 || from.hit > 0;
    SearchWindows::Window window{start, start};
    while (true) {
      hits_.pause();
      window = TRY(windows_->scan(call, window.end));
      if (window.obstacle && window.end == start) {
        return Failure(*window.obstacle).skippable_to(Position{start + 1, start + 1});
      }
      call.budget.label(window.labels);
      if (std::exchange(rescans_, windows_->rescans()) != windows_->rescans()) {
        hits_.restart_at(0);
        verdicts_ = std::make_unique<Verdicts>();
      }
      hits_.resize(windows_->candidates().size());
      if (--windows_left == 0 || is_amid_matches || window.is_last || window.obstacle ||
          TRY(hits_.has_any(call.reader, first_candidate_from(window.start),
                            first_candidate_from(window.end)))) {
        return window;
      }
    }
  }

  Answer<std::optional<Position>> add_matches(Call& call, Matches matches,
                                              const SearchWindows::Window& window, Position from) {
    const Labels closing = label_if(window.is_last && windows_->walk().met_shallow_cut(), kShallow);
    const size_t end = first_candidate_from(window.end);
    size_t index = first_candidate_from(from.commit, from.file);
    hits_.begin_page(index);
    for (uint32_t hit = from.hit;; ++index, hit = 0) {
      const FileHits* found = TRY(hits_.seek(call.reader, index, end));
      if (found == nullptr) break;
      const Candidate candidate = windows_->candidates()[index];
      const bool is_last_file = window.is_last && !TRY(hits_.has_any(call.reader, index + 1, end));
      if (found->included() != nullptr) {
        const auto rest = TRY(add_extras(call, matches, candidate, *found->included(),
                                         matches->empty() ? from.within : Included::Place()));
        if (rest) return Position{window.start, candidate.commit, 0, candidate.file, *rest};
        continue;
      }
      const size_t first_hit = hit;
      for (; hit < found->size(); ++hit) {
        const bool is_last = is_last_file && hit + 1 == found->size();
        const Answer<bool> added = add_hit(call, matches, commit_of(candidate), *found, hit,
                                           hit == first_hit, {label_if(is_last, closing), is_last});
        if (!added.ok() && added.error().code != &codes::kResponseBound) return added.error();
        if (!added.ok())
          return Failure(added.error())
              .skippable_to(Position{window.start, candidate.commit, hit + 1, candidate.file});
        if (!*added) return Position{window.start, candidate.commit, hit, candidate.file};
      }
    }
    call.budget.label(closing);
    if (window.is_last) return std::nullopt;
    return Position{window.end, window.end};
  }

  Result<Served<SearchMatch>> match_of(Call& call, const Commit& commit) const {
    Served<SearchMatch> match;
    TRY(fill_info(match.edit().as<CommitInfo>(), call, commit, walk_));
    match[&SearchMatch::at_shallow_cut] = commit.at_shallow_cut();
    if (request_.counts) match[&SearchMatch::counts].present();
    if (wants_lines()) match[&SearchMatch::lines].present();
    return match;
  }

  // The commit's files come before this, so it is the page's last match, unless the page is empty.
  Answer<std::optional<Included::Place>> add_extras(Call& call, Matches matches,
                                                    Candidate candidate, const Included& included,
                                                    Included::Place from) const {
    const bool begins_page = matches->empty();
    if (begins_page) {
      Served<SearchMatch> match = TRY(match_of(call, commit_of(candidate)));
      match[&SearchMatch::continued] = true;
      TRY(add_entry(call.budget, matches, std::move(match), {}, "one commit"));
    }
    auto rest = included.add_to(call, matches.back().as<CommitExtras>(), from, !begins_page);
    matches.back()[&SearchMatch::continued] = begins_page;
    return rest;
  }

  // Returns false if the page is full.
  Answer<bool> add_hit(Call& call, Matches matches, const Commit& commit, const FileHits& hits,
                       size_t hit, bool is_new_file, PageBudget::Effects effects) const {
    std::optional<Served<SearchMatch>> new_match;
    size_t bytes = 0;
    if (is_new_file && (matches->empty() || matches->back().commit != commit.id().hex())) {
      const Served<SearchMatch>& match = new_match.emplace(TRY(match_of(call, commit)));
      bytes = json_size(*match) + (matches->empty() ? 0 : 1);
    }
    const size_t comma = new_match ? 0 : 1;
    std::optional<Served<ChangedLine>> line;
    if (is_new_file) {
      const Served<NeedleCounts> counts = hits.counts();
      bytes += comma + json_size(counts->path) + (request_.counts ? comma + json_size(*counts) : 0);
    }
    if (wants_lines()) bytes += comma + json_size(*line.emplace(hits.line(hit)));
    if (!call.budget.add(bytes, effects)) {
      if (!matches->empty()) return false;
      return call.budget.overflow("one file of commit " + commit.id().hex(), bytes);
    }
    if (new_match) matches.push_back(std::move(*new_match));
    const ServedRef<SearchMatch> match = matches.back();
    if (is_new_file) match[&SearchMatch::files].push_back(hits.path());
    if (is_new_file && request_.counts)
      match[&SearchMatch::counts].present().push_back(hits.counts());
    if (line) match[&SearchMatch::lines].present().push_back(std::move(*line));
    return true;
  }

  const Request& request_;
  const WalkRequest walk_;
  const std::shared_ptr<const Attributes> attributes_;
  const size_t max_windows_;
  std::optional<Pattern> needle_;
  std::unique_ptr<SearchWindows> windows_;
  UnmatchedPaths unmatched_;
  Includer includer_;
  std::unique_ptr<Verdicts> verdicts_ = std::make_unique<Verdicts>();  // By candidate.
  size_t rescans_ = 0;
  PausedDiffs paused_;
  ReadAhead<FileHits> hits_;
};

template const Tool& tool_of<SearchQuery>();

}  // namespace fossick
