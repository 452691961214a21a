#include "api/call/reply_json.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/search_hits.hpp"
#include "api/tools/history/search_windows.hpp"
#include "api/tools/history/tools.hpp"
#include "api/tools/history/unmatched_paths.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {
namespace {

// Position: the window's start, the next commit to serve, and the next of its files and hits.
class SearchQuery final : public Query {
 public:
  SearchQuery(std::unique_ptr<CommitWalk> walk, const Call& call, const Request& request)
      : windows_(std::move(walk), call, request),
        line_needle_(request.text("mode") == "lines" ? request.text("needle") : ""),
        has_counts_(request.flag("counts")),
        max_windows_(request.flag("untilMatch") ? call.limits.search_max_windows_per_call : 1),
        citation_(cite_walk(request, request.texts("paths"), call.screen)),
        unmatched_(request.texts("paths"), call.screen),
        hits_([this, &screen = call.screen](ObjectReader& reader, size_t candidate) {
          return collect(reader, windows_.candidates()[candidate], screen);
        }) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    auto walk = TRY(open_walk(call, request, request.texts("paths")));
    auto query = std::make_unique<SearchQuery>(std::move(walk), call, request);
    TRY(query->unmatched_.look_in(call.reader,
                                  TRY(read_commit_tree(call.reader, request.commit("range.to")))));
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    const SearchWindows::Window window = TRY(find_window(call, position));
    SearchPage page{.scan_range = {position[0], window.end}};
    if (window.is_last) {
      TRY(unmatched_.look_in(call.reader, windows_.walk()));
      page.unmatched_paths = unmatched_.served();
    }
    call.budget.start(json_size(page));
    const std::optional<Position> next = TRY(fill(call, page.matches, window, position));

    if (next) page.unmatched_paths.reset();
    Draft draft{.citation = citation_, .next = next};
    draft.citation.ranges = {{std::nullopt, "entries", position[0], window.end}};
    auto& matched = draft.citation.matched_commits.emplace();
    for (const SearchMatch& match : page.matches) matched.push_back(match.commit);
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return windows_.memory() + paused_.memory() + hits_.memory(); }

 private:
  using Candidate = SearchWindows::Candidate;

  Result<std::optional<FileHits>> collect(ObjectReader& reader, Candidate candidate,
                                          const Screen& screen) {
    const Pickaxe::Outcome& outcome = windows_.outcome(candidate.commit);
    if (outcome.failure) return *outcome.failure;
    auto hits = TRY(
        FileHits::collect(reader, outcome.matches[candidate.file], line_needle_, screen, paused_));
    // The table keeps the summary, so that the page need not inflate the commit.
    if (hits) TRY(windows_.walk().rules().table->summarise(reader, commit_of(candidate)));
    return hits;
  }

  const Commit& commit_of(Candidate candidate) const {
    return *windows_.walk().listed()[candidate.commit];
  }

  size_t first_candidate_from(size_t commit, size_t file = 0) const {
    const std::vector<Candidate>& candidates = windows_.candidates();
    const Candidate first{static_cast<uint32_t>(commit), static_cast<uint32_t>(file)};
    return static_cast<size_t>(std::ranges::lower_bound(candidates, first) - candidates.begin());
  }

  // Passes over windows without a match if the request allows it, gathering their labels.
  Answer<SearchWindows::Window> find_window(Call& call, const Position& position) {
    const size_t start = position[0];
    const bool is_amid_matches = position[1] > start || position[2] > 0;
    SearchWindows::Window window{start, start};
    for (size_t count = 1;; ++count) {
      hits_.pause();
      window = TRY(windows_.scan(call, window.end));
      if (window.obstacle && window.end == start) {
        return Failure(*window.obstacle).skippable_to(Position{start + 1, start + 1});
      }
      call.budget.label(window.labels);
      if (std::exchange(rescans_, windows_.rescans()) != windows_.rescans()) hits_.restart_at(0);
      hits_.resize(windows_.candidates().size());
      if (count == max_windows_ || is_amid_matches || window.is_last || window.obstacle ||
          TRY(hits_.has_any(call.reader, first_candidate_from(window.start),
                            first_candidate_from(window.end)))) {
        return window;
      }
    }
  }

  Answer<std::optional<Position>> fill(Call& call, std::vector<SearchMatch>& matches,
                                       const SearchWindows::Window& window,
                                       const Position& position) {
    const Labels closing = label_if(window.is_last && windows_.walk().met_shallow_cut(), kShallow);
    const size_t end = first_candidate_from(window.end);
    size_t index = first_candidate_from(position[1], position[2] >> 32);
    hits_.begin_page(index);
    for (size_t hit = position[2] & UINT32_MAX;; ++index, hit = 0) {
      const auto found = TRY(hits_.seek(call.reader, index, end));
      if (!found) break;
      const Candidate candidate = windows_.candidates()[index];
      const bool is_last_file = window.is_last && !TRY(hits_.has_any(call.reader, index + 1, end));
      const size_t first_hit = hit;
      for (; hit < found->size(); ++hit) {
        const Position here{window.start, candidate.commit, uint64_t{candidate.file} << 32 | hit};
        const bool is_last = is_last_file && hit + 1 == found->size();
        const Answer<bool> added = add_hit(call, matches, commit_of(candidate), *found, hit,
                                           hit == first_hit, {label_if(is_last, closing), is_last});
        if (!added.ok() && added.error().code != &codes::kResponseBound) return added.error();
        if (!added.ok())
          return Failure(added.error()).skippable_to(Position{here[0], here[1], here[2] + 1});
        if (!*added) return here;
      }
    }
    call.budget.label(closing);
    if (window.is_last) return std::nullopt;
    return Position{window.end, window.end};
  }

  // Returns false if the page is full.
  Answer<bool> add_hit(Call& call, std::vector<SearchMatch>& matches, const Commit& commit,
                       const FileHits& hits, size_t hit, bool is_new_file,
                       PageBudget::Effects effects) const {
    std::optional<SearchMatch> new_match;
    size_t bytes = 0;
    if (is_new_file && (matches.empty() || matches.back().commit != commit.id().hex())) {
      new_match.emplace(TRY(info_of(call, commit))).at_shallow_cut = commit.at_shallow_cut();
      if (has_counts_) new_match->counts.emplace();
      if (!line_needle_.empty()) new_match->lines.emplace();
      bytes = json_size(*new_match) + (matches.empty() ? 0 : 1);
    }
    const size_t comma = new_match ? 0 : 1;
    const NeedleCounts& file = hits.file();
    std::optional<ChangedLine> line;
    if (is_new_file)
      bytes += comma + json_size(file.path) + (has_counts_ ? comma + json_size(file) : 0);
    if (!line_needle_.empty()) bytes += comma + json_size(line.emplace(hits.line(hit)));
    if (!call.budget.add(bytes, effects)) {
      if (!matches.empty()) return false;
      return call.budget.overflow("one file of commit " + commit.id().hex(), bytes);
    }
    SearchMatch& match = new_match ? matches.emplace_back(std::move(*new_match)) : matches.back();
    if (is_new_file) match.files.push_back(file.path);
    if (is_new_file && match.counts) match.counts->push_back(file);
    if (line) match.lines->push_back(std::move(*line));
    return true;
  }

  SearchWindows windows_;
  const std::string line_needle_;  // Empty unless lines are wanted.
  const bool has_counts_;
  const size_t max_windows_;
  const Citation citation_;
  UnmatchedPaths unmatched_;
  size_t rescans_ = 0;
  PausedDiffs paused_;
  ReadAhead<FileHits> hits_;
};

Answer<> check_line_needle(const Call& /*call*/, const Request& request) {
  if (request.text("mode") == "lines" && request.text("needle").find('\n') != kNotFound) {
    return Failure(codes::kArgumentsInvalid,
                   "in the mode lines, the needle must not hold a line break");
  }
  return {};
}

constexpr auto kSearchArguments = std::to_array<Argument>({
    {"needle", Argument::Kind::kNeedle, "Literal, case-sensitive text; no regex.", true},
    kRangeFromArgument,
    kRangeToArgument,
    kPathsArgument,
    {"untilMatch", Argument::Kind::kFlag, "Skip windows without a match. Usually wanted."},
    {.name = "mode",
     .kind = Argument::Kind::kChoice,
     .description = "\"lines\" finds and shows every added or removed line that holds the needle.",
     .fallback = "\"count\"",
     .choices = "count lines"},
    {"counts", Argument::Kind::kFlag, "Give each file's count before and after."},
    kFirstParentArgument,
    kCursorArgument,
});

}  // namespace

const Tool kSearchTool = {
    "history_search",
    "Find the commits that changed how often a text occurs in a file (git log -S), newest first. "
    "Use it to learn when a symbol or option appeared or vanished, and mode \"lines\" for a "
    "changed value. A page scans one window of commits: no matches with a nextCursor means go on.",
    kSearchArguments, SearchQuery::open, check_line_needle};

}  // namespace fossick
