#include "pickaxe/indexed_search.hpp"

namespace fossick {

IndexedSearch::IndexedSearch(const CommitTable& table, const BlobMatcher& matcher,
                             const Pickaxe::Settings& settings)
    : table_(table),
      matcher_(matcher),
      settings_(settings),
      spans_lines_(!matcher.needle().is_regex() &&
                   matcher.needle().required().front().contains('\n')),
      surveys_(table.history_index()->members().size()) {
  std::vector<Pattern> anywhere_in_file;
  for (const std::string& text : matcher.rules().forbidden) anywhere_in_file.emplace_back(text);
  for (const std::string& text : matcher.rules().masked) anywhere_in_file.emplace_back(text);
  if (spans_lines_) anywhere_in_file.push_back(matcher.needle());
  doubtful_paths_ = paths_that_may_hold(*table.history_index(), anywhere_in_file);
}

void IndexedSearch::survey_paths(const Segment& segment, Survey& survey) const {
  segment.visit_paths_near(settings_.paths, [&](uint32_t number, Segment::Path path) {
    if (!settings_.paths.visits(path.name, Mode::kSubmodule)) return;
    const bool selects_file = settings_.paths.visits(path.name, Mode::kFile);
    uint8_t mark = selects_file ? kSkipsAChange : kUnlisted;
    if (selects_file && !settings_.is_skipped(path.name) && !settings_.paths.hides(path.name)) {
      const bool is_doubtful =
          !doubtful_paths_ || !survey.hits ||
          (!doubtful_paths_->empty() && doubtful_paths_->contains(std::string(path.name)));
      survey.paths[number] = is_doubtful ? PathKind::kAlwaysRead : PathKind::kSearched;
      if (!is_doubtful) return;
      mark = kHasCandidates;
    }
    for (uint32_t change = path.changes.begin; change < path.changes.end; ++change) {
      const uint32_t commit = segment.change(change).commit;
      if (commit >= survey.commits.size()) segment.file().fail();
      survey.commits[commit] |= mark;
    }
  });
}

const IndexedSearch::Survey& IndexedSearch::survey_of(IndexedCommit commit) {
  std::optional<Survey>& known = surveys_[commit.segment];
  if (known) return *known;
  const Segment& segment = table_.history_index()->segment(commit);
  Survey survey{std::vector<uint8_t>(segment.commit_count()),
                std::vector<PathKind>(segment.path_count()),
                spans_lines_ ? std::vector<WordHit>() : find_word_hits(segment, matcher_.needle())};
  survey_paths(segment, survey);
  for (const WordHit& hit : survey.hits ? *survey.hits : std::span<const WordHit>()) {
    const Segment::ChangeRow row = segment.change_at(hit.place);
    if (row.commit >= survey.commits.size() || row.path >= survey.paths.size())
      segment.file().fail();
    if (survey.paths[row.path] != PathKind::kIgnored) survey.commits[row.commit] |= kHasCandidates;
  }
  for (uint32_t number = 0; segment.has_unlisted_commits() && number < segment.commit_count();
       ++number) {
    if (!segment.places_of(number)) survey.commits[number] |= kUnlisted;
  }
  return known.emplace(std::move(survey));
}

// How the count changes, if words alone tell enough. In a search of lines, any hit is a match for
// the caller to look into.
std::optional<int32_t> IndexedSearch::difference_of(const Segment::ChangeRow& row,
                                                    const WordHit* hit) const {
  if ((row.flags & (Segment::ChangeRow::kUnread | Segment::ChangeRow::kFromParent)) != 0)
    return std::nullopt;
  if (hit == nullptr) return 0;
  if (settings_.reports_counts) return std::nullopt;
  const bool is_binary = (row.flags & Segment::ChangeRow::kBinary) != 0;
  if (settings_.matches_any_occurrence) return is_binary ? 0 : 1;
  const bool is_too_short =
      is_binary && matcher_.needle().required().front().size() < index_format::kShortestBinaryWord;
  return is_counted_by_words(matcher_.needle()) && !is_too_short ? std::optional(hit->difference)
                                                                 : std::nullopt;
}

void IndexedSearch::plan_changes(const Segment& segment, const Survey& survey, Range places,
                                 Plan& plan) const {
  const std::span<const WordHit> all = survey.hits ? *survey.hits : std::span<const WordHit>();
  auto hit = std::ranges::lower_bound(all, places.begin, {}, &WordHit::place);
  std::vector<std::pair<Segment::ChangeRow, std::optional<int32_t>>> rows;
  std::array<bool, 2> has_one_side{};  // An addition, and a deletion.
  bool may_be_rename = false;
  for (uint32_t place = places.begin; place < places.end; ++place) {
    const Segment::ChangeRow row = segment.change_at(place);
    const WordHit* own = hit != all.end() && hit->place == place ? &*hit++ : nullptr;
    if (row.path >= survey.paths.size()) segment.file().fail();
    if (survey.paths[row.path] == PathKind::kIgnored || row.before == row.after) continue;
    const auto difference =
        survey.paths[row.path] == PathKind::kAlwaysRead ? std::nullopt : difference_of(row, own);
    const bool is_one_sided =
        settings_.bars_renames && (row.mode_before == 0 || row.mode_after == 0);
    if (is_one_sided) has_one_side.at(row.mode_after == 0 ? 1 : 0) = true;
    may_be_rename |= is_one_sided && difference != 0;
    if (difference != 0 || is_one_sided) rows.emplace_back(row, difference);
  }
  // Pairing renames takes every addition and deletion, and their true counts.
  may_be_rename &= has_one_side[0] && has_one_side[1];
  const bool reads =
      may_be_rename || std::ranges::any_of(rows, [](const auto& each) { return !each.second; });
  for (const auto& [row, difference] : rows) {
    if (difference == 0 && !may_be_rename) continue;
    FileChange change = segment.expand(row);
    if (reads) {
      plan.to_read.push_back(std::move(change));
    } else {
      const int32_t more = difference.value();
      plan.matches.push_back({std::move(change), static_cast<uint32_t>(std::max(-more, 0)),
                              static_cast<uint32_t>(std::max(more, 0))});
    }
  }
}

bool IndexedSearch::plan(const Commit& commit, Plan& plan) {
  const bool is_merge = commit.parents().size() > 1;
  if (is_merge && !settings_.compares_merges) return true;
  const Segment* segment = table_.segment_with_changes(commit);
  if (segment == nullptr) return false;
  const Survey& survey = survey_of(commit.indexed());
  const uint8_t marks = survey.commits[commit.indexed().number];
  if ((marks & kUnlisted) != 0) return false;
  plan.skipped_a_change = (marks & kSkipsAChange) != 0;
  if (is_merge || (marks & kHasCandidates) != 0)
    plan_changes(*segment, survey, segment->places_of(commit.indexed().number).value_or(Range()),
                 plan);
  return true;
}

size_t IndexedSearch::memory() const {
  size_t bytes = 0;
  for (const std::optional<Survey>& survey : surveys_) {
    if (survey)
      bytes += vector_memory(survey->commits) + vector_memory(survey->paths) +
               (survey->hits ? vector_memory(*survey->hits) : 0);
  }
  return bytes;
}

}  // namespace fossick
