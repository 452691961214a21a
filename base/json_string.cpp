#include "base/json_string.hpp"

#include <array>

#include "base/block.hpp"
#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// The `size` output bytes that stand for `consumed` bytes of input.
struct Spelling {
  std::array<char, 6> bytes{};
  uint8_t size = 0;
  uint8_t consumed = 1;
};

constexpr Spelling numeric_escape(char32_t code, uint8_t consumed) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const auto digit = [&](unsigned shift) { return kDigits[code >> shift & 0xf]; };
  return {{'\\', 'u', digit(12), digit(8), digit(4), digit(0)}, 6, consumed};
}

constexpr auto kAsciiSpellings = [] {
  std::array<Spelling, 0x80> spellings{};
  for (char32_t code = 0; code < spellings.size(); ++code) {
    const size_t escape = std::string_view("\"\\\b\f\n\r\t").find(static_cast<char>(code));
    spellings[code] =
        escape == kNotFound ? numeric_escape(code, 1) : Spelling{{'\\', "\"\\bfnrt"[escape]}, 2};
  }
  return spellings;
}();

Spelling spell_beyond_ascii(std::string_view text) {
  const auto [code, size, valid] = decode_utf8(text);
  if (valid && (code < 0xa0 || code == 0x2028 || code == 0x2029)) return numeric_escape(code, size);
  return {{text.front()}, 1, 1};
}

uint64_t specials_in(const Block& block) { return block.control_or('"', '\\', '\xc2', '\xe2'); }

// Calls on_special(offset, spelling) for each byte that may begin an escaped character.
template <class OnSpecial>
void for_each_special(std::string_view text, const OnSpecial& on_special) {
  for (size_t at = 0; at < text.size(); at += Block::kSize) {
    uint64_t specials = specials_in(Block::covering(text.substr(at), ' '));
    if (specials != 0 && text.size() - at < Block::kSize && text.size() - at >= Block::kLaneSize)
      specials = specials_in(Block::padded(text.substr(at), ' '));
    for (; specials != 0; specials &= specials - 1) {
      const size_t offset = at + static_cast<size_t>(std::countr_zero(specials));
      const uint8_t byte = byte_at(text, offset);
      on_special(offset,
                 byte < 0x80 ? kAsciiSpellings[byte] : spell_beyond_ascii(text.substr(offset)));
    }
  }
}

}  // namespace

char* write_escaped(char* out, std::string_view text) {
  size_t done = 0;
  const auto copy_until = [&](size_t end) {
    // A copy of constant size is quicker. Later output overwrites the extra bytes.
    if (end - done <= kEscapeSlack && text.size() - done >= kEscapeSlack) {
      std::memcpy(out, &text[done], kEscapeSlack);
    } else {
      text.copy(out, end - done, done);
    }
    out += end - done;
  };
  for_each_special(text, [&](size_t offset, const Spelling& spelling) {
    copy_until(offset);
    std::memcpy(out, spelling.bytes.data(), spelling.bytes.size());
    out += spelling.size;
    done = offset + spelling.consumed;
  });
  copy_until(text.size());
  return out;
}

size_t escaped_size(std::string_view text) {
  size_t size = text.size();
  for_each_special(text, [&size](size_t, const Spelling& spelling) {
    size = size + spelling.size - spelling.consumed;
  });
  return size;
}

// Takes a sixth of the remaining room at a time, which fits however much escaping grows it.
EscapedPrefix prefix_escaping_to(std::string_view text, size_t max_bytes) {
  constexpr size_t kLongestCharacter = 4;
  size_t end = 0;
  size_t size = 0;
  while (end < text.size()) {
    const std::string_view rest = text.substr(end);
    const size_t safe = (max_bytes - size) / kMaxEscapeGrowth;
    const std::string_view part = safe >= kLongestCharacter
                                      ? utf8_prefix(rest, safe)
                                      : rest.substr(0, decode_utf8(rest).size);
    const size_t part_size = escaped_size(part);
    if (part.empty() || size + part_size > max_bytes) break;
    end += part.size();
    size += part_size;
  }
  return {text.substr(0, end), size};
}

}  // namespace fossick
