#include "base/byte_search.hpp"

#include <algorithm>
#include <bit>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "base/block.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

// Possible matches in one block: bit i of `places` stands for offset `at` + i.
struct Candidates {
  size_t at = 0;
  uint64_t places = 0;
};

// Finds the first block in [at, end) with an offset where the needle's first and last bytes both
// match. If there is none, `places` is 0 and `at` is the end of the last whole block.
Candidates next_candidates(const char* text, size_t at, size_t end, std::string_view needle) {
  for (const char* lasts = text + needle.size() - 1; at + Block::kSize <= end; at += Block::kSize) {
    const uint64_t places =
        Block(text + at).equal_to(needle.front()) & Block(lasts + at).equal_to(needle.back());
    if (places != 0) return {at, places};
  }
  return {at};
}

#ifdef __x86_64__
[[gnu::target("avx2")]] uint32_t places_with_avx2(const char* text, std::string_view needle) {
  const __m256i firsts = _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(text));
  const __m256i lasts =
      _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(text + needle.size() - 1));
  return static_cast<uint32_t>(
      _mm256_movemask_epi8(_mm256_cmpeq_epi8(firsts, _mm256_set1_epi8(needle.front())) &
                           _mm256_cmpeq_epi8(lasts, _mm256_set1_epi8(needle.back()))));
}

[[gnu::target("avx2")]] Candidates next_candidates_with_avx2(const char* text, size_t at,
                                                             size_t end, std::string_view needle) {
  for (; at + Block::kSize <= end; at += Block::kSize) {
    const uint64_t places = places_with_avx2(text + at, needle) |
                            uint64_t{places_with_avx2(text + at + 32, needle)} << 32;
    if (places != 0) return {at, places};
  }
  return {at};
}
#endif

auto fastest_candidate_search() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return &next_candidates_with_avx2;
#endif
  return &next_candidates;
}

// Calls `on_match` with each offset of `needle`, skipping overlaps, until it returns false.
// Only places where the needle's first and last bytes both agree are compared in full.
template <class OnMatch>
void scan(std::string_view text, std::string_view needle, size_t from, const OnMatch& on_match) {
  if (text.size() < needle.size()) return;
  const size_t last = needle.size() - 1;
  const size_t places = text.size() - last;
  size_t next_free = from;
  const auto try_place = [&](size_t place) {
    if (place < next_free || text[place + last / 2] != needle[last / 2] ||
        std::memcmp(&text[place], needle.data(), last) != 0) {
      return true;
    }
    next_free = place + needle.size();
    return on_match(place);
  };

  size_t at = from;
  for (const auto search = fastest_candidate_search();; at += Block::kSize) {
    Candidates found = search(&text.front(), at, places, needle);
    at = found.at;
    if (found.places == 0) break;
    for (; found.places != 0; found.places &= found.places - 1) {
      if (!try_place(at + static_cast<size_t>(std::countr_zero(found.places)))) return;
    }
  }
  for (; at < places; ++at) {
    if (text[at] == needle.front() && text[at + last] == needle.back() && !try_place(at)) return;
  }
}

size_t count_byte(std::string_view text, char byte) {
  // A byte-wide counter over a fixed stretch is the form that compilers vectorise best.
  constexpr size_t kStretch = 3 * Block::kSize;
  size_t count = 0;
  for (; text.size() >= kStretch; text.remove_prefix(kStretch)) {
    uint8_t found = 0;
    for (size_t i = 0; i < kStretch; ++i)
      found = static_cast<uint8_t>(found + (text[i] == byte ? 1 : 0));
    count += found;
  }
  return count + static_cast<size_t>(std::ranges::count(text, byte));
}

// Long equal ranges are skipped in steps of this size with memcmp, which has the widest vectors.
constexpr size_t kStride = 1024;

}  // namespace

size_t find_bytes(std::string_view text, std::string_view needle, size_t from) {
  size_t found = kNotFound;
  scan(text, needle, from, [&found](size_t place) {
    found = place;
    return false;
  });
  return found;
}

size_t find_ignoring_case(std::string_view text, std::string_view needle, size_t from) {
  if (text.size() < needle.size()) return kNotFound;
  const size_t last = needle.size() - 1;
  const auto is_at = [&](size_t place) {
    return equal_ignoring_case(text.substr(place, needle.size()), needle);
  };
  const auto places_of = [&](size_t offset, char byte) {
    const Block block(&text[offset]);
    return block.equal_to(byte) | block.equal_to(to_upper(byte));
  };
  for (; from + last + Block::kSize <= text.size(); from += Block::kSize) {
    for (uint64_t places = places_of(from, needle.front()) & places_of(from + last, needle.back());
         places != 0; places &= places - 1) {
      const size_t place = from + static_cast<size_t>(std::countr_zero(places));
      if (is_at(place)) return place;
    }
  }
  for (; from + last < text.size(); ++from) {
    if (is_at(from)) return from;
  }
  return kNotFound;
}

size_t count_occurrences(std::string_view text, std::string_view needle) {
  if (needle.size() == 1) return count_byte(text, needle.front());
  size_t count = 0;
  scan(text, needle, 0, [&count](size_t) {
    ++count;
    return true;
  });
  return count;
}

void replace_all(std::string& text, std::string_view needle, std::string_view replacement) {
  const std::string_view original = text;
  std::string replaced;
  size_t done = 0;
  scan(original, needle, 0, [&](size_t place) {
    append(replaced, original.substr(done, place - done), replacement);
    done = place + needle.size();
    return true;
  });
  if (done > 0) text = replaced.append(original.substr(done));
}

size_t common_prefix_size(std::string_view a, std::string_view b) {
  const size_t limit = std::min(a.size(), b.size());
  size_t size = 0;
  while (size + kStride <= limit && std::memcmp(&a[size], &b[size], kStride) == 0) size += kStride;
  for (; size + Block::kSize <= limit; size += Block::kSize) {
    const uint64_t differing = ~Block(&a[size]).equal_to(Block(&b[size]));
    if (differing != 0) return size + static_cast<size_t>(std::countr_zero(differing));
  }
  while (size < limit && a[size] == b[size]) ++size;
  return size;
}

size_t common_suffix_size(std::string_view a, std::string_view b) {
  const size_t limit = std::min(a.size(), b.size());
  a.remove_prefix(a.size() - limit);
  b.remove_prefix(b.size() - limit);
  size_t start = limit;
  while (start >= kStride && std::memcmp(&a[start - kStride], &b[start - kStride], kStride) == 0) {
    start -= kStride;
  }
  for (; start >= Block::kSize; start -= Block::kSize) {
    const size_t at = start - Block::kSize;
    const uint64_t differing = ~Block(&a[at]).equal_to(Block(&b[at]));
    if (differing != 0) return limit - start + static_cast<size_t>(std::countl_zero(differing));
  }
  while (start > 0 && a[start - 1] == b[start - 1]) --start;
  return limit - start;
}

}  // namespace fossick
