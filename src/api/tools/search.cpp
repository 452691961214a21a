#include "api/page_json.hpp"
#include "api/tools/commits.hpp"
#include "api/tools/prefetch.hpp"
#include "api/tools/search_hits.hpp"
#include "api/tools/search_windows.hpp"
#include "api/tools/tools.hpp"

namespace fossick {
namespace {

// Position: the window's start, the next commit to serve, and the next of its hits.
class SearchQuery final : public Query {
 public:
  SearchQuery(std::unique_ptr<CommitWalk> walk, const Call& call, const Request& request)
      : windows_(std::move(walk), call, request),
        line_needle_(request.text("mode") == "lines" ? request.text("needle") : ""),
        has_counts_(request.flag("counts")),
        max_windows_(request.flag("untilMatch") ? call.limits.search_max_windows_per_call : 1),
        citation_(cite_walk(request, request.texts("paths"), call.screen)),
        hits_([this, &screen = call.screen](ObjectReader& reader, size_t candidate) {
          return collect(reader, windows_.candidates()[candidate], screen);
        }) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    auto walk = TRY(open_walk(call, request, request.texts("paths")));
    return std::make_unique<SearchQuery>(std::move(walk), call, request);
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    const SearchWindows::Window window = TRY(find_window(call, position));
    SearchPage page{.scan_range = {position[0], window.end}};
    call.budget.start(json_size(page));
    const std::optional<Position> next = TRY(fill(call, page.matches, window, position));

    Draft draft{.citation = citation_, .next = next};
    draft.citation.ranges = {{std::nullopt, "entries", position[0], window.end}};
    auto& matched = draft.citation.matched_commits.emplace();
    for (const SearchMatch& match : page.matches) matched.push_back(match.commit);
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return windows_.memory() + hits_.memory(); }

 private:
  Result<std::optional<SearchHits>> collect(ObjectReader& reader, size_t index,
                                            const Screen& screen) const {
    const Pickaxe::Outcome& outcome = windows_.outcome(index);
    if (outcome.failure) return *outcome.failure;
    const CommitWalk& walk = windows_.walk();
    return SearchHits::collect(reader, *walk.route().table, *walk.listed()[index], outcome.matches,
                               line_needle_, screen);
  }

  size_t first_candidate_from(size_t commit) const {
    const std::vector<size_t>& candidates = windows_.candidates();
    return static_cast<size_t>(std::ranges::lower_bound(candidates, commit) - candidates.begin());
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
        return Failure(*window.obstacle).skippable_to({start + 1, start + 1});
      }
      call.budget.label(window.labels);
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
    size_t candidate = first_candidate_from(position[1]);
    for (size_t first_hit = position[2];; ++candidate, first_hit = 0) {
      const auto found = TRY(hits_.seek(call.reader, candidate, end));
      if (!found) break;
      const bool is_last = window.is_last && !TRY(hits_.has_any(call.reader, candidate + 1, end));
      const size_t hit =
          TRY(add_match(call, matches, *found, first_hit, {label_if(is_last, closing), is_last}));
      if (hit < found->hits.size()) {
        return Position{window.start, windows_.candidates()[candidate], hit};
      }
    }
    call.budget.label(closing);
    if (window.is_last) return std::nullopt;
    return Position{window.end, window.end};
  }

  // Adds as many hits as fit, and returns the first that does not. `terms` are those of the last.
  Answer<size_t> add_match(Call& call, std::vector<SearchMatch>& matches, const SearchHits& all,
                           size_t first_hit, PageBudget::Terms terms) const {
    SearchMatch match{all.info};
    match.at_shallow_cut = all.at_shallow_cut;
    if (has_counts_) match.counts.emplace();
    if (!line_needle_.empty()) match.lines.emplace();

    size_t next = first_hit;
    for (; next < all.hits.size(); ++next) {
      const auto& [file_index, line] = all.hits[next];
      const NeedleCounts& file = all.files[file_index];
      const bool is_first = next == first_hit;
      const bool is_new_file = is_first || all.hits[next - 1].file != file_index;
      const size_t comma = is_first ? 0 : 1;
      size_t bytes = is_first ? json_size(match) + (matches.empty() ? 0 : 1) : 0;
      if (is_new_file)
        bytes += comma + json_size(file.path) + (has_counts_ ? comma + json_size(file) : 0);
      if (line) bytes += comma + json_size(*line);
      if (!call.budget.add(bytes, next + 1 == all.hits.size() ? terms : PageBudget::Terms())) {
        if (is_first && matches.empty())
          return call.budget.overflow("one file of commit " + match.commit, bytes);
        break;
      }
      if (is_new_file) match.files.push_back(file.path);
      if (is_new_file && match.counts) match.counts->push_back(file);
      if (line && match.lines) match.lines->push_back(*line);
    }
    if (next > first_hit) matches.push_back(std::move(match));
    return next;
  }

  SearchWindows windows_;
  const std::string line_needle_;  // Empty unless lines are wanted.
  const bool has_counts_;
  const size_t max_windows_;
  const Citation citation_;
  Prefetch<SearchHits> hits_;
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
