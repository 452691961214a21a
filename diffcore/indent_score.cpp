#include "diffcore/indent_score.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace fossick {
namespace {

// The weights are git's, which were fitted to diffs that people had rated. Lower is better.
constexpr int kPerBlankAbove = -30;
constexpr int kPerBlankBelow = -24;
constexpr int kStartOfFile = 1;
constexpr int kEndOfFile = 21;
constexpr int kIndents = -4;
constexpr int kIndentsAfterBlank = 10;
constexpr int kOpensNextBlock = 24;
constexpr int kClosesBlock = 23;
constexpr int kOutdentsAfterBlank = 17;
constexpr int kDeeperIndent = 60;

constexpr int kNoIndent = -1;

int indent_of(std::string_view line) {
  constexpr int kMaxIndent = 200;
  int indent = 0;
  for (const char c : line) {
    if (!is_space(c)) return indent;
    if (c == ' ') ++indent;
    if (c == '\t') indent += 8 - indent % 8;
    if (indent >= kMaxIndent) return kMaxIndent;
  }
  return kNoIndent;
}

// The number of blank lines on one side of a cut, and the indent of the first line beyond them.
struct Neighbours {
  int blanks = 0;
  int indent = kNoIndent;
};

Neighbours look(const Lines& lines, int64_t from, int step) {
  constexpr int kMaxBlanks = 20;
  Neighbours found;
  for (int64_t line = from; line >= 0 && std::cmp_less(line, lines.size()); line += step) {
    found.indent = indent_of(lines[static_cast<uint32_t>(line)]);
    if (found.indent != kNoIndent) break;
    if (++found.blanks == kMaxBlanks) return {kMaxBlanks, 0};
  }
  return found;
}

struct Score {
  int indent = 0;
  int penalty = 0;

  // Adds the score of a group boundary just above `line`.
  void add_cut(const Lines& lines, uint32_t line) {
    const Neighbours above = look(lines, int64_t{line} - 1, -1);
    const Neighbours beyond = look(lines, int64_t{line} + 1, 1);
    const int own_indent = line < lines.size() ? indent_of(lines[line]) : kNoIndent;
    const Neighbours below = own_indent == kNoIndent ? Neighbours{beyond.blanks + 1, beyond.indent}
                                                     : Neighbours{0, own_indent};
    indent += below.indent;
    penalty += kPerBlankAbove * above.blanks + kPerBlankBelow * below.blanks;
    if (line == 0) penalty += kStartOfFile;
    if (line == lines.size()) penalty += kEndOfFile;

    if (above.indent == kNoIndent || below.indent == kNoIndent) return;
    const bool has_blanks = above.blanks + below.blanks > 0;
    if (below.indent > above.indent) {
      penalty += has_blanks ? kIndentsAfterBlank : kIndents;
    } else if (below.indent < above.indent) {
      const int without_blanks = beyond.indent > below.indent ? kOpensNextBlock : kClosesBlock;
      penalty += has_blanks ? kOutdentsAfterBlank : without_blanks;
    }
  }

  // Not transitive, so the order of comparisons matters.
  bool is_no_worse_than(const Score& other) const {
    return kDeeperIndent * std::clamp(indent - other.indent, -1, 1) + penalty - other.penalty <= 0;
  }
};

}  // namespace

uint32_t best_rise(const Lines& lines, Range lowest, uint32_t travel) {
  constexpr uint32_t kMaxRise = 100;
  const auto score_of = [&](uint32_t rise) {
    Score score;
    score.add_cut(lines, lowest.begin - rise);
    score.add_cut(lines, lowest.end - rise);
    return score;
  };
  uint32_t best = std::min({travel, lowest.size() + 1, kMaxRise});
  Score best_score = score_of(best);
  for (uint32_t rise = best; rise-- > 0;) {
    if (const Score score = score_of(rise); score.is_no_worse_than(best_score)) {
      best = rise;
      best_score = score;
    }
  }
  return best;
}

}  // namespace fossick
