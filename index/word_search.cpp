#include "index/word_search.hpp"

#include <ranges>

namespace fossick {
namespace {

using index_format::is_word_byte;
using index_format::NameRow;
using Hits = std::vector<WordHit>;

// What a text says of the words on a line that holds it. As in the list of words, an LF stands for
// a word's edge. The longest come first.
std::vector<std::string> word_parts_of(std::string_view line) {
  constexpr size_t kMaxParts = 4;
  constexpr size_t kShortestFurtherPart = 4;
  std::vector<std::string> parts;
  for (const auto* end = line.begin(); end != line.end();) {
    const auto* start = std::find_if(end, line.end(), is_word_byte);
    end = std::find_if_not(start, line.end(), is_word_byte);
    if (start != end)
      parts.push_back(concat(start == line.begin() ? "" : "\n", std::string_view(start, end),
                             end == line.end() ? "" : "\n"));
  }
  std::ranges::stable_sort(parts, std::greater(),
                           [](const std::string& part) { return trim(part).size(); });
  while (parts.size() > kMaxParts ||
         (parts.size() > 1 && parts.back().size() < kShortestFurtherPart))
    parts.pop_back();
  return parts;
}

void append_postings(Hits& hits, const SegmentFile& file, uint32_t word, int64_t weight) {
  const uint32_t start = file.row<NameRow>(index_format::kWords, word).list;
  std::string_view rest =
      file.bytes(index_format::kPostings, start,
                 file.row<NameRow>(index_format::kWords, word + 1).list - start);
  for (uint64_t place = 0; !rest.empty();) {
    const uint64_t posting = file.take_number(rest);
    const size_t kind = posting & 3;
    const int64_t count = kind < index_format::kUsualCounts.size()
                              ? index_format::kUsualCounts.at(kind)
                              : index_format::unfold_sign(file.take_number(rest));
    hits.push_back({static_cast<uint32_t>(place += posting >> 2),
                    static_cast<int32_t>(static_cast<int32_t>(count) * weight)});
  }
}

// Sorts by place, and adds up the hits of each.
Hits summed(Hits hits) {
  std::ranges::sort(hits, {}, &WordHit::place);
  Hits sums;
  for (const WordHit& hit : hits) {
    if (sums.empty() || sums.back().place != hit.place) sums.push_back({hit.place});
    sums.back().difference = static_cast<int32_t>(int64_t{sums.back().difference} + hit.difference);
  }
  return sums;
}

// The changes that have a word with `part`, each counted by how often the word holds it.
Hits hits_of_part(const SegmentFile& file, const std::string& part, bool ignores_case) {
  const Pattern pattern = Pattern::compile(part, {.ignores_case = ignores_case}).take();
  const std::string_view names = file.whole(index_format::kWordNames);
  const auto words = std::views::iota(0U, file.count<NameRow>(index_format::kWords));
  const auto name_start = [&file](uint32_t word) {
    return file.row<NameRow>(index_format::kWords, word).name;
  };
  Hits hits;
  pattern.visit_matches(names, [&](Pattern::Match match) {
    const size_t inside = match.offset + (part.front() == '\n' ? 1 : 0);
    const size_t start = names.rfind('\n', inside) + 1;
    const std::string_view word = names.substr(start, names.find('\n', inside) - start);
    append_postings(hits, file, *std::ranges::lower_bound(words, start, {}, name_start),
                    static_cast<int64_t>(pattern.count(word).value_or(0)));
    return std::max(start + word.size(), inside + 1);
  });
  return summed(std::move(hits));
}

std::optional<Hits> hits_of_text(const Segment& segment, std::string_view text, bool ignores_case) {
  std::vector<std::string> parts;
  for (const std::string_view line : split(text, '\n')) {
    std::vector<std::string> own = word_parts_of(line);
    if (!own.empty() && (parts.empty() || own.front().size() > parts.front().size()))
      parts = std::move(own);
  }
  if (parts.empty()) return std::nullopt;
  Hits hits = hits_of_part(segment.file(), parts.front(), ignores_case);
  const Hits binaries = hits_of_part(segment.file(), std::string(index_format::kBinaryWord), false);
  for (const std::string& part : parts | std::views::drop(1)) {
    const Hits others = hits_of_part(segment.file(), part, ignores_case);
    std::erase_if(hits, [&](const WordHit& hit) {
      return !std::ranges::binary_search(others, hit.place, {}, &WordHit::place) &&
             !std::ranges::binary_search(binaries, hit.place, {}, &WordHit::place);
    });
  }
  if (trim(parts.front()).size() < index_format::kShortestBinaryWord) hits.append_range(binaries);
  return hits;
}

}  // namespace

bool is_counted_by_words(const Pattern& needle) {
  return !needle.is_regex() && std::ranges::all_of(needle.required().front(), is_word_byte);
}

std::optional<std::vector<WordHit>> find_word_hits(const Segment& segment, const Pattern& needle) {
  if (needle.required().empty()) return std::nullopt;
  Hits hits = hits_of_part(segment.file(), std::string(index_format::kUnreadWord), false);
  for (const std::string& text : needle.required()) {
    const std::optional<Hits> own = hits_of_text(segment, text, needle.requires_any_case());
    if (!own) return std::nullopt;
    hits.append_range(*own);
  }
  return summed(std::move(hits));
}

std::optional<HashSet<std::string>> paths_that_may_hold(const HistoryIndex& index,
                                                        std::span<const Pattern> needles) {
  HashSet<std::string> paths;
  if (needles.empty()) return paths;
  if (!index.unknown_parents().empty()) return std::nullopt;
  for (const HistoryIndex::Member& member : index.members()) {
    const Segment& segment = *member.segment;
    if (segment.has_unlisted_commits()) return std::nullopt;
    for (const Pattern& needle : needles) {
      const std::optional<Hits> hits = find_word_hits(segment, needle);
      if (!hits) return std::nullopt;
      for (const WordHit& hit : *hits)
        paths.emplace(segment.path(segment.change_at(hit.place).path).name);
    }
  }
  return paths;
}

}  // namespace fossick
