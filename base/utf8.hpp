#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fossick {

inline constexpr std::string_view kReplacementCharacter = "\xef\xbf\xbd";

struct Utf8Character {
  char32_t code = 0;
  // For an invalid sequence: the bytes that one U+FFFD replaces, as Unicode recommends.
  uint8_t size = 1;
  bool valid = false;
};

constexpr bool begins_utf8_character(char byte) { return (byte & 0xc0) != 0x80; }

// Decodes the character that `text` begins with. `text` is not empty.
Utf8Character decode_utf8(std::string_view text);

// A surrogate, or a code beyond Unicode, becomes U+FFFD.
void append_utf8(std::string& text, char32_t code);

// The size of the longest beginning of `text` that is UTF-8.
size_t utf8_valid_size(std::string_view text);

inline bool is_utf8(std::string_view text) { return utf8_valid_size(text) == text.size(); }

// Turns what is not UTF-8 into U+FFFD. Returns whether anything changed.
bool replace_invalid_utf8(std::string& text);

// The longest beginning of valid `text` that has whole characters and at most `max_bytes`.
std::string_view utf8_prefix(std::string_view text, size_t max_bytes);

}  // namespace fossick
