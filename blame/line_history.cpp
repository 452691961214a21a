#include "blame/line_history.hpp"

#include "blame/runs.hpp"

namespace fossick {
namespace {

// Sorts ranges, and joins those that touch.
std::vector<Range> united(std::vector<Range> ranges) {
  std::ranges::sort(ranges, {}, &Range::begin);
  std::vector<Range> joined;
  for (const Range range : ranges) {
    if (range.empty()) continue;
    if (joined.empty() || joined.back().end < range.begin) joined.push_back(range);
    joined.back().end = std::max(joined.back().end, range.end);
  }
  return joined;
}

// Renumbers `lines` for the old side. Returns true if an edit lies within them.
bool carry_back(std::vector<Range>& lines, std::span<const Edit> edits) {
  std::vector<Range> older;
  std::vector<LineRun> runs;
  for (const Range range : lines) {
    runs.push_back({range.begin, range.begin, range.size()});
    for (auto edit = std::ranges::upper_bound(edits, range.begin, {},
                                              [](const Edit& each) { return each.after.end; });
         edit != edits.end() && edit->after.begin < range.end; ++edit)
      older.push_back(edit->before);
  }
  const bool is_touched = !older.empty();
  for (const LineRun run : take_unchanged(runs, edits))
    older.push_back({run.source, run.source + run.size});
  lines = united(std::move(older));
  return is_touched;
}

}  // namespace

LineHistory::LineHistory(std::shared_ptr<CommitTable> table, const Start& start, bool first_parent,
                         std::function<bool(std::string_view)> is_barred)
    : versions_(std::move(table), {.heeds_indents = false}),
      first_parent_(first_parent),
      is_barred_(std::move(is_barred)) {
  expect({{&start.commit, &versions_.track_of(start.path), start.file}, united({start.lines})});
}

void LineHistory::expect(Followed followed) {
  if (followed.lines.empty()) return;
  std::vector<Followed>& files = expected_[followed.commit];
  const auto place = std::ranges::find_if(
      files, [&](const Followed& each) { return each.track->path >= followed.track->path; });
  if (place == files.end() || place->track != followed.track) {
    files.insert(place, std::move(followed));
  } else if (place->lines != followed.lines) {
    followed.lines.append_range(place->lines);
    place->lines = united(std::move(followed.lines));
  }
}

Status LineHistory::step_back(ObjectReader& reader, const Followed& newer, size_t parent,
                              Step& step) {
  Followed older;
  bool is_barred = false;
  if (parent < newer.commit->parents().size()) {
    older = {TRY(versions_.in_parent(reader, newer, parent)), newer.lines};
    if (!older.file.exists() || older.file.is_folder()) {
      const auto renamed = TRY(versions_.find_renamed(reader, newer, *older.commit));
      is_barred = renamed && is_barred_(renamed->track->path);
      if (renamed && !is_barred) older = {*renamed, newer.lines};
    }
  }
  if (!older.file.is_blob()) older = {};
  if (!older.file.exists() ||
      (older.file.id != newer.file.id &&
       carry_back(older.lines, TRY(versions_.edits(reader, older, newer))))) {
    FileChange change{{newer.track->path, older.file, newer.file}};
    if (older.file.exists() && older.track != newer.track) change.old_path = older.track->path;
    step.changes.push_back({std::move(change), newer.lines, is_barred});
  }
  step.older.push_back(std::move(older));
  return {};
}

// A merge passes everything to the first parent that has the lines unchanged, if there is one.
Result<std::vector<LineChange>> LineHistory::visit(ObjectReader& reader, const Commit& commit) {
  const auto own = expected_.find(&commit);
  if (own == expected_.end()) return std::vector<LineChange>();
  for (const Followed& file : own->second) versions_.look_ahead(reader, file);
  std::vector<Step> steps;
  for (size_t parent = 0; parent == 0 || (parent < commit.parents().size() && !first_parent_);
       ++parent) {
    Step& step = steps.emplace_back();
    for (const Followed& file : own->second) TRY(step_back(reader, file, parent, step));
    if (!step.changes.empty()) continue;
    steps.erase(steps.begin(), steps.end() - 1);
    break;
  }
  expected_.erase(own);
  for (Step& step : steps) {
    for (Followed& older : step.older) expect(std::move(older));
  }
  return std::move(steps.front().changes);
}

}  // namespace fossick
