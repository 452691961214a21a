#include "api/tools/history/search_hits.hpp"

#include "api/tools/history/excerpt.hpp"
#include "base/byte_search.hpp"
#include "diffcore/content.hpp"

namespace fossick {
namespace {

// Skips the lines common to the start and end of both versions. If the rest lacks the needle, no
// changed line has it.
bool may_change_needle(std::string_view before, std::string_view after, const Pattern& needle) {
  const size_t start = before.substr(0, common_prefix_size(before, after)).rfind('\n') + 1;
  before.remove_prefix(start);
  after.remove_prefix(start);
  std::string_view tail = before.substr(before.size() - common_suffix_size(before, after));
  take_line(tail);
  return needle.occurs_in(before.substr(0, before.size() - tail.size())) ||
         needle.occurs_in(after.substr(0, after.size() - tail.size()));
}

}  // namespace

Result<std::optional<FileHits>> FileHits::collect(ObjectReader& reader,
                                                  const Pickaxe::FileMatch& match,
                                                  const Pattern* line_needle, const Screen& screen,
                                                  PausedDiffs& paused) {
  FileHits hits;
  hits.path_ = screen.text(match.change.path);
  hits.count_before_ = match.count_before;
  hits.count_after_ = match.count_after;
  if (line_needle == nullptr) return hits;
  TRY(hits.find_lines(reader, match.change, *line_needle, screen, paused));
  if (hits.lines_.empty()) return std::nullopt;
  return hits;
}

Served<ChangedLine> FileHits::line(size_t hit) const {
  const Line& line = lines_[hit];
  return Served<ChangedLine>::of(path_, line.sign == '+' ? "+" : "-", line.number, texts_[hit],
                                 line.truncated, line.lossy);
}

Status FileHits::find_lines(ObjectReader& reader, const Change& change, const Pattern& needle,
                            const Screen& screen, PausedDiffs& paused) {
  const SharedBytes after = TRY(read_content(reader, change.after, SIZE_MAX, Purpose::kCounting));
  const SharedBytes before = TRY(read_content(reader, change.before, SIZE_MAX, Purpose::kCounting));
  if (looks_binary(before.view()) || looks_binary(after.view())) return {};
  if (!may_change_needle(before.view(), after.view(), needle) &&
      !screen.holds_masked_root(before.view()) && !screen.holds_masked_root(after.view())) {
    return {};
  }
  const Lines old_lines(before.view());
  const Lines new_lines(after.view());
  for (const Edit& edit : TRY(diff_lines(old_lines, new_lines, Whitespace::kSignificant,
                                         {reader.deadline(), &paused}))) {
    add_lines('-', old_lines, edit.before, needle, screen);
    add_lines('+', new_lines, edit.after, needle, screen);
  }
  if (!lines_.empty()) {  // Only now is it known that their text is served.
    TRY(read_content(reader, change.before, SIZE_MAX, Purpose::kServing));
    TRY(read_content(reader, change.after, SIZE_MAX, Purpose::kServing));
  }
  return {};
}

void FileHits::add_lines(char sign, const Lines& lines, Range range, const Pattern& needle,
                         const Screen& screen) {
  const std::string_view stored = lines.text_of(range);
  if (!needle.occurs_in(stored) && !screen.holds_masked_root(stored)) return;
  for (uint32_t line = range.begin; line < range.end; ++line) {
    const std::optional<ServedContent> served = screen.content(std::string(lines[line]));
    const std::optional<Pattern::Match> match = served ? needle.find(*served->text) : std::nullopt;
    if (!served || !match) continue;
    const Excerpt excerpt = Excerpt::of(*served->text, match->offset, match->size);
    texts_.push_back(served->text.part(excerpt.text));
    lines_.push_back({line + 1, sign, excerpt.truncated, served->is_lossy});
  }
}

}  // namespace fossick
