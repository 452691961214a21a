#include "blame/alike_lines.hpp"

#include <ranges>

#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr uint32_t kUnpaired = UINT32_MAX;

// A line's pairs of neighbouring bytes, sorted. Case is folded, and all space is one byte.
using BytePairs = std::vector<uint16_t>;

BytePairs byte_pairs_of(std::string_view line) {
  BytePairs pairs;
  unsigned last = 0;
  for (size_t i = 0; i <= line.size(); ++i) {
    const bool is_gap = i == line.size() || std::string_view(" \t\r\n").contains(line[i]);
    const unsigned byte = is_gap ? 0 : static_cast<uint8_t>(to_lower(line[i]));
    if (const unsigned pair = std::exchange(last, byte) << 8 | byte; pair != 0)
      pairs.push_back(static_cast<uint16_t>(pair));
  }
  std::ranges::sort(pairs);
  return pairs;
}

int64_t likeness(const BytePairs& a, const BytePairs& b) {
  int64_t shared = 0;
  for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();) {
    const uint16_t in_a = *x;
    const uint16_t in_b = *y;
    shared += in_a == in_b ? 1 : 0;
    x += in_a <= in_b ? 1 : 0;
    y += in_b <= in_a ? 1 : 0;
  }
  return shared;
}

int64_t lines_apart(uint32_t a, uint32_t b) { return std::abs(int64_t{a} - b); }

// Pairs the new lines of one edit with its old ones, keeping their order. The clearest pair goes
// first, uses up what its two lines share, and divides the rest into those above and those below.
class EditPairing {
 public:
  EditPairing(const Edit& edit, std::vector<BytePairs>& old_lines, const Lines& after)
      : edit_(edit),
        reach_(std::min(kFarthest, edit.before.size() - 1)),
        old_lines_(old_lines),
        guesses_(edit.after.size()) {
    for (uint32_t line = edit.after.begin; line < edit.after.end; ++line)
      guess_of(line).pairs = byte_pairs_of(after[line]);
  }

  Status run(const Deadline& deadline) {
    for (std::vector<Edit> parts = {edit_}; !parts.empty();) {
      const Edit part = parts.back();
      parts.pop_back();
      const std::optional<uint32_t> line = clearest_in(part);
      if (!line) continue;
      const uint32_t partner = settle(*line, part.after);
      parts.push_back({{partner, part.before.end}, {*line + 1, part.after.end}});
      parts.push_back({{part.before.begin, partner + 1}, {part.after.begin, *line}});
      TRY(deadline.check());
    }
    return {};
  }

  uint32_t partner_of(uint32_t line) const { return guesses_[line - edit_.after.begin].best; }

 private:
  static constexpr uint32_t kFarthest = 10;

  struct Guess {
    BytePairs pairs;
    bool is_current = false;
    int64_t clarity = 0;
    uint32_t best = kUnpaired;
    uint32_t second = 0;
  };

  Guess& guess_of(uint32_t line) { return guesses_[line - edit_.after.begin]; }

  // Looks near the old line at the same share of the edit's height. Distance only breaks ties.
  void renew_guess(uint32_t line, Range among) {
    constexpr int64_t kWeight = 1000;
    const auto level = static_cast<uint32_t>(
        edit_.before.begin + (2 * uint64_t{line - edit_.after.begin} + 1) * edit_.before.size() /
                                 (2 * uint64_t{edit_.after.size()}));
    Guess& guess = guess_of(line);
    std::pair<int64_t, uint32_t> best{0, among.begin};
    auto second = best;
    for (uint32_t old = std::max(among.begin, level - std::min(level, reach_));
         old < std::min(among.end, level + reach_ + 1); ++old) {
      const int64_t score =
          likeness(guess.pairs, old_lines_[old]) * (kWeight - lines_apart(old, level));
      if (score > second.first) second = {score, old};
      if (second.first > best.first) std::swap(best, second);
    }
    guess.is_current = true;
    guess.clarity = 2 * best.first - second.first;
    guess.best = best.first == 0 ? kUnpaired : best.second;
    guess.second = second.second;
  }

  std::optional<uint32_t> clearest_in(const Edit& part) {
    std::optional<uint32_t> clearest;
    for (uint32_t line = part.after.begin; line < part.after.end; ++line) {
      if (!guess_of(line).is_current) renew_guess(line, part.before);
      if (guess_of(line).clarity > (clearest ? guess_of(*clearest).clarity : 0)) clearest = line;
    }
    return clearest;
  }

  // Returns the line's partner. Guesses nearby that touch or cross it must be made again.
  uint32_t settle(uint32_t line, Range among) {
    const uint32_t partner = guess_of(line).best;
    BytePairs unused;
    std::ranges::set_difference(old_lines_[partner], guess_of(line).pairs,
                                std::back_inserter(unused));
    old_lines_[partner] = std::move(unused);
    const auto nearby = static_cast<uint32_t>(
        ((2 * uint64_t{reach_} + 1) * edit_.after.size() - 1) / edit_.before.size());
    for (uint32_t other = std::max(among.begin, line - std::min(line, nearby));
         other < std::min(among.end, line + nearby + 1); ++other) {
      Guess& guess = guess_of(other);
      if (other != line && guess.best != kUnpaired &&
          (other < line ? std::max(guess.best, guess.second) >= partner
                        : std::min(guess.best, guess.second) <= partner))
        guess.is_current = false;
    }
    return partner;
  }

  const Edit edit_;
  const uint32_t reach_;
  std::vector<BytePairs>& old_lines_;
  std::vector<Guess> guesses_;
};

// The likest line of the whole old file, and of equal ones the nearest.
uint32_t partner_anywhere(const std::vector<BytePairs>& old_lines, const BytePairs& pairs,
                          uint32_t line) {
  constexpr int64_t kLeastLikeness = 10;
  uint32_t partner = kUnpaired;
  std::pair<int64_t, int64_t> best{kLeastLikeness, INT64_MIN};
  for (uint32_t old = 0; old < old_lines.size(); ++old) {
    if (std::ssize(old_lines[old]) < best.first) continue;
    const std::pair score{likeness(pairs, old_lines[old]), -lines_apart(old, line)};
    if (score < best) continue;
    best = score;
    partner = old;
  }
  return partner;
}

// Indexed by the new line. Only those that are `wanted` are sure to be set.
Result<std::vector<uint32_t>> find_partners(const Lines& before, const Lines& after,
                                            std::span<const Edit> edits,
                                            const std::vector<bool>& wanted,
                                            const Deadline& deadline) {
  std::vector<BytePairs> old_lines(before.size());
  for (uint32_t line = 0; line < before.size(); ++line)
    old_lines[line] = byte_pairs_of(before[line]);
  std::vector<uint32_t> partners(after.size(), kUnpaired);
  for (const Edit& edit : edits) {
    if (!edit.before.empty() && !edit.after.empty()) {
      EditPairing pairing(edit, old_lines, after);
      TRY(pairing.run(deadline));
      for (uint32_t line = edit.after.begin; line < edit.after.end; ++line)
        partners[line] = pairing.partner_of(line);
    }
    for (uint32_t line = edit.after.begin; line < edit.after.end; ++line) {
      if (!wanted[line] || partners[line] != kUnpaired) continue;
      partners[line] = partner_anywhere(old_lines, byte_pairs_of(after[line]), line);
      TRY(deadline.check());
    }
  }
  return partners;
}

}  // namespace

Result<std::vector<LineRun>> take_alike(std::vector<LineRun>& runs, const Lines& before,
                                        const Lines& after, std::span<const Edit> edits,
                                        const Deadline& deadline) {
  std::vector<bool> wanted(after.size());
  for (const LineRun run : runs) std::fill_n(wanted.begin() + run.source, run.size, true);
  const std::vector<uint32_t> partners = TRY(find_partners(before, after, edits, wanted, deadline));

  std::vector<LineRun> alike;
  for (const LineRun run : std::exchange(runs, {})) {
    const std::vector<LineRun>* last_list = nullptr;
    for (uint32_t i = 0; i < run.size; ++i) {
      const uint32_t partner = partners[run.source + i];
      std::vector<LineRun>& list = partner == kUnpaired ? runs : alike;
      const uint32_t source = partner == kUnpaired ? run.source + i : partner;
      if (std::exchange(last_list, &list) != &list ||
          list.back().source + list.back().size != source)
        list.push_back({run.target + i, source, 0});
      ++list.back().size;
    }
  }
  return alike;
}

}  // namespace fossick
