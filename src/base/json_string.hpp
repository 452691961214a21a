// JSON strings. Beyond what JSON demands, DEL, the C1 controls and U+2028 and U+2029 are escaped,
// so that the text is harmless on a terminal too. Invalid UTF-8 becomes U+FFFD.
#pragma once

#include <string>
#include <string_view>

namespace fossick {

// Appends `text` escaped, without quotes.
void append_escaped(std::string& out, std::string_view text);

// How many bytes append_escaped() would append.
size_t escaped_size(std::string_view text);

// The longest beginning of `text` that has whole characters and escapes to at most `max_bytes`.
std::string_view prefix_escaping_to(std::string_view text, size_t max_bytes);

}  // namespace fossick
