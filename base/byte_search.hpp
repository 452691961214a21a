// Vectorised searches and comparisons.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fossick {

// The offset of the first `needle` at or after `from`, or kNotFound. `needle` is not empty.
size_t find_bytes(std::string_view text, std::string_view needle, size_t from = 0);

// The same in any ASCII case. `needle` is in lower case.
size_t find_ignoring_case(std::string_view text, std::string_view needle, size_t from = 0);

inline bool contains(std::string_view text, std::string_view needle) {
  return find_bytes(text, needle) != std::string_view::npos;
}

// Counts from the left, without overlaps: "aa" occurs once in "aaa". `needle` is not empty.
size_t count_occurrences(std::string_view text, std::string_view needle);

// Replaces each `needle`, which is not empty, from the left.
void replace_all(std::string& text, std::string_view needle, std::string_view replacement);

size_t common_prefix_size(std::string_view a, std::string_view b);
size_t common_suffix_size(std::string_view a, std::string_view b);

}  // namespace fossick
