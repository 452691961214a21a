#include "api/tools/search_hits.hpp"

#include "api/tools/commits.hpp"
#include "api/tools/excerpt.hpp"
#include "base/byte_search.hpp"
#include "diffcore/content.hpp"
#include "diffcore/line_diff.hpp"

namespace fossick {
namespace {

// Every changed line equals one between the lines that both versions begin and end with.
bool may_change_needle(std::string_view before, std::string_view after, std::string_view needle) {
  const size_t start = before.substr(0, common_prefix_size(before, after)).rfind('\n') + 1;
  before.remove_prefix(start);
  after.remove_prefix(start);
  std::string_view tail = before.substr(before.size() - common_suffix_size(before, after));
  take_line(tail);
  return contains(before.substr(0, before.size() - tail.size()), needle) ||
         contains(after.substr(0, after.size() - tail.size()), needle);
}

void add_lines(std::vector<ChangedLine>& found, std::string_view sign, const Lines& lines,
               Range range, std::string_view needle, const Screen& screen) {
  const std::string_view stored = lines.text_of(range);
  if (!contains(stored, needle) && !screen.holds_masked_root(stored)) return;
  for (uint32_t line = range.begin; line < range.end; ++line) {
    std::string text(lines[line]);
    const bool lossy = screen.clean(text);
    const size_t offset = find_bytes(text, needle);
    if (offset == kNotFound) continue;
    Excerpt excerpt = Excerpt::of(text, offset, needle.size());
    found.push_back(
        {{}, std::string(sign), line + 1, std::move(excerpt.text), excerpt.truncated, lossy});
  }
}

Result<std::vector<ChangedLine>> changed_lines(ObjectReader& reader, const Change& change,
                                               std::string_view needle, const Screen& screen) {
  std::vector<ChangedLine> found;
  const SharedBytes after = TRY(read_content(reader, change.after, SIZE_MAX, Purpose::kCounting));
  const SharedBytes before = TRY(read_content(reader, change.before, SIZE_MAX, Purpose::kCounting));
  if (looks_binary(before.view()) || looks_binary(after.view()) ||
      !(may_change_needle(before.view(), after.view(), needle) ||
        screen.holds_masked_root(before.view()) || screen.holds_masked_root(after.view()))) {
    return found;
  }
  const Lines old_lines(before.view());
  const Lines new_lines(after.view());
  for (const Edit& edit :
       TRY(diff_lines(old_lines, new_lines, Whitespace::kSignificant, {reader.deadline()}))) {
    add_lines(found, "-", old_lines, edit.before, needle, screen);
    add_lines(found, "+", new_lines, edit.after, needle, screen);
  }
  if (!found.empty()) {  // Only now is it known that their text is served.
    TRY(read_content(reader, change.before, SIZE_MAX, Purpose::kServing));
    TRY(read_content(reader, change.after, SIZE_MAX, Purpose::kServing));
  }
  return found;
}

}  // namespace

Result<std::optional<SearchHits>> SearchHits::collect(ObjectReader& reader, CommitTable& table,
                                                      const Commit& commit,
                                                      std::span<const Pickaxe::FileMatch> matches,
                                                      std::string_view line_needle,
                                                      const Screen& screen) {
  SearchHits all{.at_shallow_cut = commit.at_shallow_cut()};
  for (const auto& [change, before, after] : matches) {
    const size_t file = all.files.size();
    const auto path =
        all.files.emplace_back(NeedleCounts{screen.serve(change.path), before, after}).path;
    all.bytes += sizeof(NeedleCounts) + sizeof(Hit) + change.path.size();
    if (line_needle.empty()) {
      all.hits.push_back({file});
      continue;
    }
    for (ChangedLine& line : TRY(changed_lines(reader, change, line_needle, screen))) {
      line.path = path;
      all.bytes += sizeof(Hit) + change.path.size() + line.text.size();
      all.hits.push_back({file, std::move(line)});
    }
  }
  if (all.hits.empty()) return std::nullopt;
  all.info = TRY(info_of(reader, table, commit, screen));
  return all;
}

}  // namespace fossick
