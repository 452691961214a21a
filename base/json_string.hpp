// JSON strings, from valid UTF-8. Beyond what JSON demands, DEL, the C1 controls and U+2028 and
// U+2029 are escaped, so that the text is harmless on a terminal too.
#pragma once

#include <string_view>

namespace fossick {

inline constexpr size_t kMaxEscapeGrowth = 6;  // One byte may become \u001b.
inline constexpr size_t kEscapeSlack = 64;

size_t escaped_size(std::string_view text);

// Writes `text` escaped, without quotes, and returns the end. Needs kEscapeSlack spare bytes.
char* write_escaped(char* out, std::string_view text);

struct EscapedPrefix {
  std::string_view text;
  size_t escaped_size = 0;
};

// The longest beginning of `text` that has whole characters and escapes to at most `max_bytes`.
EscapedPrefix prefix_escaping_to(std::string_view text, size_t max_bytes);

}  // namespace fossick
