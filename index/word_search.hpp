#pragma once

#include "base/pattern.hpp"
#include "index/history_index.hpp"

namespace fossick {

// A change that may add or remove a line with a match.
struct WordHit {
  uint32_t place = 0;
  // How many more matches there are after it than before. Only if the hits are exact, and it was
  // read.
  int32_t difference = 0;
};

// True if a search for `needle` can be counted from words alone.
bool is_counted_by_words(const Pattern& needle);

// A superset of the changes that add or remove a line with a match, by their place. For a needle of
// several lines, that is one of its lines. Absent if the needle needs no word.
std::optional<std::vector<WordHit>> find_word_hits(const Segment& segment, const Pattern& needle);

// The paths at which any version may hold one of `needles`: each line of it was once added there.
// Absent if the index cannot tell.
std::optional<HashSet<std::string>> paths_that_may_hold(const HistoryIndex& index,
                                                        std::span<const Pattern> needles);

}  // namespace fossick
