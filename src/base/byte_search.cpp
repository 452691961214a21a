#include "base/byte_search.hpp"

#include <algorithm>
#include <bit>

#include "base/block.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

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
  for (; at + Block::kSize <= places; at += Block::kSize) {
    uint64_t candidates =
        Block(&text[at]).equal_to(needle.front()) & Block(&text[at + last]).equal_to(needle.back());
    for (; candidates != 0; candidates &= candidates - 1) {
      if (!try_place(at + static_cast<size_t>(std::countr_zero(candidates)))) return;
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

// memcmp uses the widest vectors of this processor, so it crosses long equal stretches.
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
