#include "diffcore/hunks.hpp"

#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// Finds the function line for each hunk's heading. Ask in order: each line is examined only once.
class Headings {
 public:
  Headings(const Lines& lines, std::span<const std::string> unbreakable)
      : lines_(lines), unbreakable_(unbreakable) {}

  std::string_view above(uint32_t first_line) {
    for (uint32_t line = first_line; line-- > searched_;) {
      const char first = lines_[line].front();
      if (is_letter(first) || first == '_' || first == '$') {
        heading_ = without_cut_string(shorten(lines_[line]), lines_[line]);
        break;
      }
    }
    searched_ = first_line;
    return heading_;
  }

 private:
  static std::string_view shorten(std::string_view line) {
    constexpr size_t kMaxBytes = 80;
    line = trim_end(line.substr(0, kMaxBytes));
    size_t size = 0;
    while (size < line.size()) {
      const Utf8Character character = decode_utf8(line.substr(size));
      if (!character.valid || character.code == 0xfffe || character.code == 0xffff) break;
      size += character.size;
    }
    return line.substr(0, size);
  }

  // Shortens `heading`, a prefix of `line`, until it does not end inside an unbreakable string.
  std::string_view without_cut_string(std::string_view heading, std::string_view line) const {
    for (const std::string& string : unbreakable_) {
      const size_t earliest = heading.size() - std::min(heading.size(), string.size() - 1);
      const size_t start =
          line.substr(0, heading.size() + string.size() - 1).find(string, earliest);
      if (start != kNotFound) return without_cut_string(trim_end(line.substr(0, start)), line);
    }
    return heading;
  }

  const Lines& lines_;
  std::span<const std::string> unbreakable_;
  uint32_t searched_ = 0;
  std::string_view heading_;
};

void append_range(std::string& out, std::string_view sign, Range lines) {
  append(out, sign, lines.empty() ? lines.begin : lines.begin + 1);
  if (lines.size() != 1) append(out, ',', lines.size());
}

void append_lines(std::string& out, char sign, const Lines& lines, Range range) {
  if (range.empty()) return;
  const size_t start = out.size();
  out.resize(start + lines.text_of(range).size() + range.size());
  char* next = &out[start];
  for (uint32_t line = range.begin; line < range.end; ++line) {
    *next++ = sign;
    next += lines[line].copy(next, kNotFound);
  }
  if (lines[range.end - 1].back() != '\n') out += "\n\\ No newline at end of file\n";
}

// Edits share a hunk if their contexts would touch.
size_t edits_in_first_hunk(std::span<const Edit> edits, uint64_t context) {
  size_t count = 1;
  while (count < edits.size() &&
         edits[count].before.begin - edits[count - 1].before.end <= 2 * context) {
    ++count;
  }
  return count;
}

size_t likely_size(const Lines& before, const Lines& after, std::span<const Edit> edits) {
  constexpr size_t kHeadingAndContext = 256;
  size_t size = 0;
  for (const Edit& edit : edits) {
    size += kHeadingAndContext + edit.before.size() + before.text_of(edit.before).size() +
            edit.after.size() + after.text_of(edit.after).size();
  }
  return std::min(size, kHeadingAndContext + 2 * (before.text().size() + after.text().size()));
}

struct Hunk {
  std::span<const Edit> edits;
  Range before;
  Range after;
};

Hunk take_hunk(std::span<const Edit>& edits, const Lines& before, uint32_t context) {
  const std::span<const Edit> own = edits.first(edits_in_first_hunk(edits, context));
  edits = edits.subspan(own.size());
  const uint32_t lead = std::min(context, own.front().before.begin);
  const uint32_t trail = std::min(context, before.size() - own.back().before.end);
  return {own,
          {own.front().before.begin - lead, own.back().before.end + trail},
          {own.front().after.begin - lead, own.back().after.end + trail}};
}

void append_body(std::string& out, const Lines& before, const Lines& after, const Hunk& hunk,
                 std::string_view heading) {
  append(out, heading.empty() ? " @@" : " @@ ", heading, '\n');
  uint32_t context_begin = hunk.after.begin;
  for (const Edit& edit : hunk.edits) {
    append_lines(out, ' ', after, {context_begin, edit.after.begin});
    append_lines(out, '-', before, edit.before);
    append_lines(out, '+', after, edit.after);
    context_begin = edit.after.end;
  }
  append_lines(out, ' ', after, {context_begin, hunk.after.end});
}

// The parts of edits that `lines` show: those lines, and what was removed within or next to them.
std::vector<Edit> edits_at(std::span<const Edit> edits, Range lines) {
  std::vector<Edit> parts;
  for (auto edit = std::ranges::lower_bound(edits, lines.begin, {},
                                            [](const Edit& each) { return each.after.end; });
       edit != edits.end() && edit->after.begin <= lines.end; ++edit) {
    const Edit part{
        {edit->after.begin < lines.begin ? edit->before.end : edit->before.begin, edit->before.end},
        {std::max(edit->after.begin, lines.begin), std::min(edit->after.end, lines.end)}};
    if (!part.before.empty() || !part.after.empty()) parts.push_back(part);
  }
  return parts;
}

// git cuts these out of a diff whose context is as long as the longest range. Each gets the heading
// of the hunk that has the line after it.
void append_ranges(std::string& out, const Lines& before, const Lines& after,
                   std::span<const Edit> edits, HunkStyle style) {
  for (const Range lines : style.only_lines) style.context = std::max(style.context, lines.size());
  Headings headings(before, style.unbreakable);
  std::span<const Edit> later = edits;
  Hunk around;
  for (const Range lines : style.only_lines) {
    const std::vector<Edit> parts = edits_at(edits, lines);
    if (parts.empty() || lines.end > after.size()) continue;  // Half of a change of type is empty.
    while (!later.empty() && around.after.end <= lines.end)
      around = take_hunk(later, before, style.context);
    const Range old_lines{parts.front().before.begin - (parts.front().after.begin - lines.begin),
                          parts.back().before.end + (lines.end - parts.back().after.end)};
    append(out, "@@ -", before.size() == 0 ? 0 : old_lines.begin + 1, ',', old_lines.size(), " +",
           lines.begin + 1, ',', lines.size());
    append_body(out, before, after, {parts, old_lines, lines}, headings.above(around.before.begin));
  }
}

}  // namespace

void append_hunks(std::string& out, const Lines& before, const Lines& after,
                  std::span<const Edit> edits, HunkStyle style) {
  if (!style.only_lines.empty()) {
    append_ranges(out, before, after, edits, style);
    return;
  }
  out.reserve(out.size() + likely_size(before, after, edits));
  Headings headings(before, style.unbreakable);
  while (!edits.empty()) {
    const Hunk hunk = take_hunk(edits, before, style.context);
    append_range(out, "@@ -", hunk.before);
    append_range(out, " +", hunk.after);
    append_body(out, before, after, hunk, headings.above(hunk.before.begin));
  }
}

}  // namespace fossick
