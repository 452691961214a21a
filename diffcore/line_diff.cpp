#include "diffcore/line_diff.hpp"

#include "base/byte_search.hpp"
#include "diffcore/reduce.hpp"
#include "diffcore/slide.hpp"

namespace fossick {
namespace {

struct File {
  const Lines& compared;
  const Lines* written = nullptr;
};

// Groups the changed lines: all of the middle, except the kept lines that Myers did not flag.
std::vector<Group> changed_groups(const KeptLines& kept, std::span<const uint8_t> changed) {
  std::vector<Group> groups;
  uint32_t begin = kept.middle.begin;
  uint32_t anchor = begin;
  const auto add_unchanged = [&](uint32_t line) {
    if (line > begin) groups.push_back({{begin, line}, anchor});
    begin = line + 1;
    ++anchor;
  };
  for (size_t i = 0; i < changed.size(); ++i) {
    if (changed[i] == 0) add_unchanged(kept.lines[i]);
  }
  add_unchanged(kept.middle.end);
  return groups;
}

std::vector<Edit> pair_groups(std::span<const Group> deleted, std::span<const Group> added) {
  const auto next_anchor = [](std::span<const Group> groups) {
    return groups.empty() ? UINT32_MAX : groups.front().anchor;
  };
  // A file without a group at the anchor gives an empty range there.
  const auto take_at = [&](uint32_t anchor, std::span<const Group>& groups, uint32_t& changed) {
    if (next_anchor(groups) != anchor) return Range{anchor + changed, anchor + changed};
    const Range lines = groups.front().lines;
    groups = groups.subspan(1);
    changed += lines.size();
    return lines;
  };
  std::vector<Edit> edits;
  uint32_t lines_deleted = 0;
  uint32_t lines_added = 0;
  while (!deleted.empty() || !added.empty()) {
    const uint32_t anchor = std::min(next_anchor(deleted), next_anchor(added));
    edits.push_back({take_at(anchor, deleted, lines_deleted), take_at(anchor, added, lines_added)});
  }
  return edits;
}

Result<std::vector<Edit>> diff_files(File before, File after, const DiffEffort& effort) {
  Reduction reduction = reduce(before.compared, after.compared);
  const ChangeFlags flags = TRY(
      myers_diff(std::move(reduction.before.classes), std::move(reduction.after.classes), effort));
  std::vector<Group> deleted = changed_groups(reduction.before, flags.before);
  std::vector<Group> added = changed_groups(reduction.after, flags.after);
  deleted = slide_groups(deleted, added, before.compared, before.written);
  added = slide_groups(added, deleted, after.compared, after.written);
  return pair_groups(deleted, added);
}

// Removes spaces, tabs and CRs, but keeps each LF.
std::string without_space(std::string_view text) {
  std::string squeezed(text.size(), '\0');
  size_t size = 0;
  for (const char c : text) {
    squeezed[size] = c;
    size += c == ' ' || c == '\t' || c == '\r' ? 0 : 1;
  }
  squeezed.resize(size);
  return squeezed;
}

std::string with_less_space(const Lines& lines, bool joins_runs) {
  std::string squeezed;
  for (uint32_t line = 0; line < lines.size(); ++line) {
    bool follows_space = false;
    for (const char c : trim_end(lines[line])) {
      const bool joins = joins_runs && is_space(c);
      if (!joins || !follows_space) squeezed += joins ? ' ' : c;
      follows_space = joins;
    }
    squeezed += '\n';
  }
  return squeezed;
}

void cut_common_tail(std::string_view& before, std::string_view& after) {
  constexpr size_t kTailUnit = 1024;
  std::string_view tail =
      before.substr(before.size() - common_suffix_size(before, after) / kTailUnit * kTailUnit);
  take_line(tail);
  before.remove_suffix(tail.size());
  after.remove_suffix(tail.size());
}

}  // namespace

Result<std::vector<Edit>> diff_lines(const Lines& before, const Lines& after, Whitespace whitespace,
                                     const DiffEffort& effort) {
  if (whitespace == Whitespace::kSignificant) {
    return diff_files({before, &before}, {after, &after}, effort);
  }
  if (whitespace != Whitespace::kIgnored) {
    const std::string old_text = with_less_space(before, whitespace == Whitespace::kAmountIgnored);
    const std::string new_text = with_less_space(after, whitespace == Whitespace::kAmountIgnored);
    return diff_files({Lines(old_text), &before}, {Lines(new_text), &after}, effort);
  }
  // Remove the space from the common prefix and suffix only once, for both versions.
  const size_t prefix = common_prefix_size(before.text(), after.text());
  const size_t suffix =
      common_suffix_size(before.text().substr(prefix), after.text().substr(prefix));
  const std::string head = without_space(before.text().substr(0, prefix));
  const std::string tail = without_space(before.text().substr(before.text().size() - suffix));
  const auto squeeze = [&](std::string_view text) {
    return concat(head, without_space(text.substr(prefix, text.size() - prefix - suffix)), tail,
                  text.empty() || text.ends_with('\n') ? "" : "\n");
  };
  const std::string old_text = squeeze(before.text());
  const std::string new_text = squeeze(after.text());
  return diff_files({Lines(old_text), &before}, {Lines(new_text), &after}, effort);
}

Result<std::vector<Edit>> diff_without_context(std::string_view before, std::string_view after,
                                               Whitespace whitespace, const DiffEffort& effort) {
  cut_common_tail(before, after);
  return diff_lines(Lines(before), Lines(after), whitespace, effort);
}

Result<std::vector<Edit>> diff_without_indents(std::string_view before, std::string_view after,
                                               const DiffEffort& effort) {
  cut_common_tail(before, after);
  return diff_files({Lines(before)}, {Lines(after)}, effort);
}

}  // namespace fossick
