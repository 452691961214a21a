#include "diffcore/reduce.hpp"

#define XXH_INLINE_ALL

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <span>

#include "base/byte_search.hpp"
#include "base/hash_map.hpp"
#include "base/index_table.hpp"

namespace fossick {
namespace {

void find_middles(const Lines& before, const Lines& after, Reduction& reduction) {
  const size_t prefix = common_prefix_size(before.text(), after.text());
  // Take the minimum: the prefix may end one file's unterminated last line, but not the other's.
  const uint32_t first = std::min(before.line_at(prefix), after.line_at(prefix));
  const size_t start = before.start_of(first);
  const size_t suffix = common_suffix_size(before.text().substr(start), after.text().substr(start));
  const auto lines_within_suffix = [suffix](const Lines& lines) {
    const size_t offset = lines.text().size() - suffix;
    return offset == 0 ? lines.size() : lines.size() - lines.line_at(offset - 1) - 1;
  };
  const uint32_t last = std::min(lines_within_suffix(before), lines_within_suffix(after));
  reduction.before.middle = {first, before.size() - last};
  reduction.after.middle = {first, after.size() - last};
}

// Numbers the distinct lines of both middles, and counts each in both whole files.
class LineClasses {
 public:
  struct Class {
    std::string_view line;
    uint32_t first_index = 0;  // The line's first occurrence, counted from the middle's start.
    std::array<uint32_t, 2> counts{};
  };

  explicit LineClasses(size_t expected) : numbers_(expected) { classes_.reserve(expected); }

  const Class& operator[](uint32_t number) const { return classes_[number]; }

  // Returns each line's class. `likely` has the old file's classes: after a match, the next new
  // line usually equals the next old line, and that comparison is cheaper than a hash lookup.
  std::vector<uint32_t> classify(const Lines& lines, Range middle, size_t side,
                                 std::span<const uint32_t> likely) {
    std::vector<uint32_t> numbers;
    numbers.reserve(middle.size());
    size_t next = 0;
    for (uint32_t line = middle.begin; line < middle.end; ++line, ++next) {
      uint32_t number = next < likely.size() ? likely[next] : 0;
      if (next >= likely.size() || classes_[number].line != lines[line]) {
        number = intern(lines[line], line - middle.begin);
        if (classes_[number].counts[0] == 1) next = classes_[number].first_index;
      }
      ++classes_[number].counts[side];
      numbers.push_back(number);
    }
    return numbers;
  }

  bool has_common_line() const {
    return std::ranges::any_of(
        classes_, [](const Class& known) { return known.counts[0] > 0 && known.counts[1] > 0; });
  }

  // Adds the common prefix and suffix to the counts. shape_of() rejects most lines without a hash.
  void count_shared(const Lines& lines, std::span<const Range> ranges) {
    std::bitset<kShapes> shapes;
    for (const Class& known : classes_) shapes.set(shape_of(known.line));
    for (const Range range : ranges) {
      for (uint32_t line = range.begin; line < range.end; ++line) {
        if (!shapes[shape_of(lines[line])]) continue;
        const auto number = numbers_.find(hash_of(lines[line]), [&](uint32_t known) {
          return classes_[known].line == lines[line];
        });
        if (!number) continue;
        for (uint32_t& count : classes_[*number].counts) ++count;
      }
    }
  }

 private:
  static constexpr size_t kShapes = 16 * kKiB;

  static size_t hash_of(std::string_view line) { return XXH3_64bits(line.data(), line.size()); }

  static size_t shape_of(std::string_view line) {
    const size_t size = line.size();
    return mix_bits(size << 16 | size_t{byte_at(line, size / 2)} << 8 |
                    byte_at(line, size * 3 / 4)) %
           kShapes;
  }

  uint32_t intern(std::string_view line, uint32_t index) {
    return numbers_.find_or_add(
        hash_of(line), [&](uint32_t known) { return classes_[known].line == line; },
        [&] { classes_.push_back({line, index}); });
  }

  IndexTable numbers_;
  std::vector<Class> classes_;
};

// How often a line occurs in the other file.
enum class Frequency : uint8_t { kUnmatched, kOrdinary, kFrequent };

// A frequent line, such as a blank one, is dropped if it stands amid mostly unmatched lines.
bool is_amid_unmatched(std::span<const Frequency> lines, size_t index) {
  constexpr size_t kWindow = 100;
  size_t unmatched = 0;
  size_t frequent = 2;
  const auto scan = [&](auto line, const auto& end) {
    const size_t before = unmatched;
    for (size_t seen = 0; line != end && seen < kWindow && *line != Frequency::kOrdinary;
         ++line, ++seen) {
      ++(*line == Frequency::kUnmatched ? unmatched : frequent);
    }
    return unmatched > before;
  };
  const auto above = lines.first(index);
  const auto below = lines.subspan(index + 1);
  return scan(above.rbegin(), above.rend()) && scan(below.begin(), below.end()) &&
         unmatched > 3 * frequent;
}

void keep_lines(KeptLines& side, const LineClasses& classes, size_t other_side, size_t file_lines) {
  const size_t frequent_from = std::min<size_t>(1024, rough_root(file_lines));
  std::vector<Frequency> frequencies(side.classes.size());
  std::ranges::transform(side.classes, frequencies.begin(), [&](uint32_t number) {
    const uint32_t count = classes[number].counts[other_side];
    if (count == 0) return Frequency::kUnmatched;
    return count < frequent_from ? Frequency::kOrdinary : Frequency::kFrequent;
  });

  side.lines.reserve(side.classes.size());
  for (uint32_t i = 0; i < frequencies.size(); ++i) {
    if (frequencies[i] == Frequency::kOrdinary ||
        (frequencies[i] == Frequency::kFrequent && !is_amid_unmatched(frequencies, i))) {
      side.classes[side.lines.size()] = side.classes[i];
      side.lines.push_back(side.middle.begin + i);
    }
  }
  side.classes.resize(side.lines.size());
}

}  // namespace

Reduction reduce(const Lines& before, const Lines& after) {
  Reduction reduction;
  find_middles(before, after, reduction);
  const Range old_middle = reduction.before.middle;
  const Range new_middle = reduction.after.middle;
  if (old_middle.empty() || new_middle.empty()) return reduction;

  LineClasses classes(std::max(old_middle.size(), new_middle.size()));
  reduction.before.classes = classes.classify(before, old_middle, 0, {});
  reduction.after.classes = classes.classify(after, new_middle, 1, reduction.before.classes);
  if (!classes.has_common_line()) {  // Then every line of both middles is changed.
    reduction.before.classes.clear();
    reduction.after.classes.clear();
    return reduction;
  }
  classes.count_shared(
      before, std::array{Range{0, old_middle.begin}, Range{old_middle.end, before.size()}});
  keep_lines(reduction.before, classes, 1, before.size());
  keep_lines(reduction.after, classes, 0, after.size());
  return reduction;
}

}  // namespace fossick
