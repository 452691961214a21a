#include "base/utf8.hpp"

#include <algorithm>

#include "base/block.hpp"
#include "base/bytes.hpp"

namespace fossick {
namespace {

// Fast path: the size of a common, valid two- or three-byte character at `at`. Otherwise 0.
size_t usual_character_size(std::string_view text, size_t at) {
  if (at + 4 > text.size()) return 0;
  const auto word = load_little_endian<uint32_t>(text, at);
  const uint32_t lead = word & 0xff;
  if ((word & 0xc0e0) == 0x80c0 && lead >= 0xc2) return 2;
  return (word & 0xc0c0f0) == 0x8080e0 && lead != 0xe0 && lead != 0xed ? 3 : 0;
}

}  // namespace

size_t utf8_valid_size(std::string_view text) {
  if (text.size() <= Block::kSize && Block::covering(text, ' ').not_ascii() == 0)
    return text.size();
  size_t at = 0;
  while (at < text.size()) {
    if (byte_at(text, at) < 0x80) {
      at += static_cast<size_t>(std::countr_zero(Block::padded(text.substr(at), ' ').not_ascii()));
    } else if (const size_t size = usual_character_size(text, at); size > 0) {
      at += size;
    } else {
      const Utf8Character character = decode_utf8(text.substr(at));
      if (!character.valid) break;
      at += character.size;
    }
  }
  return std::min(at, text.size());
}

// Table 3-7 of the Unicode standard.
Utf8Character decode_utf8(std::string_view text) {
  const uint8_t lead = byte_at(text, 0);
  if (lead < 0x80) return {lead, 1, true};
  if (lead < 0xc2 || lead > 0xf4) return {};
  const auto size = static_cast<uint8_t>(std::countl_one(lead));
  uint8_t lowest = 0x80;
  uint8_t highest = 0xbf;
  if (lead == 0xe0) lowest = 0xa0;
  if (lead == 0xf0) lowest = 0x90;
  if (lead == 0xed) highest = 0x9f;
  if (lead == 0xf4) highest = 0x8f;

  char32_t code = lead & (0x7fU >> size);
  for (uint8_t i = 1; i < size; ++i) {
    if (i == text.size() || byte_at(text, i) < lowest || byte_at(text, i) > highest) {
      return {.size = i};
    }
    code = code << 6 | (byte_at(text, i) & 0x3fU);
    lowest = 0x80;
    highest = 0xbf;
  }
  return {code, size, true};
}

void append_utf8(std::string& text, char32_t code) {
  if (code > 0x10ffff || code >> 11 == 0x1b) code = 0xfffd;
  const unsigned followers = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((followers == 0 ? 0 : 0xff80 >> followers) | code >> 6 * followers);
  for (unsigned left = followers; left-- > 0;) {
    text += static_cast<char>(0x80 | (code >> 6 * left & 0x3f));
  }
}

bool replace_invalid_utf8(std::string& text) {
  if (is_utf8(text)) return false;
  std::string mended;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t valid = utf8_valid_size(rest);
    mended += rest.substr(0, valid);
    rest.remove_prefix(valid);
    if (rest.empty()) break;
    mended += kReplacementCharacter;
    rest.remove_prefix(decode_utf8(rest).size);
  }
  text = std::move(mended);
  return true;
}

std::string_view utf8_prefix(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  const size_t earliest = max_bytes - std::min<size_t>(max_bytes, 3);
  while (max_bytes > earliest && (byte_at(text, max_bytes) & 0xc0) == 0x80) --max_bytes;
  return text.substr(0, max_bytes);
}

}  // namespace fossick
