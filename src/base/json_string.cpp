#include "base/json_string.hpp"

#include <array>

#include "base/block.hpp"
#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// What one character that is not plain ASCII is written as.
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

Spelling spell(std::string_view text) {
  if (byte_at(text, 0) < 0x80) return kAsciiSpellings[byte_at(text, 0)];
  const auto [code, size, valid] = decode_utf8(text);
  if (valid && (code < 0xa0 || code == 0x2028 || code == 0x2029)) return numeric_escape(code, size);
  const std::string_view kept = valid ? text.substr(0, size) : kReplacementCharacter;
  Spelling spelling{.size = static_cast<uint8_t>(kept.size()), .consumed = size};
  kept.copy(spelling.bytes.data(), kept.size());
  return spelling;
}

// Calls on_special(offset, spelling) for each character that is not copied as plain ASCII.
template <class OnSpecial>
void for_each_special(std::string_view text, const OnSpecial& on_special) {
  size_t done = 0;
  for (size_t at = 0; at < text.size(); at += Block::kSize) {
    for (uint64_t specials = Block::padded(text.substr(at), ' ').unprintable_or('"', '\\');
         specials != 0; specials &= specials - 1) {
      const size_t offset = at + static_cast<size_t>(std::countr_zero(specials));
      if (offset < done) continue;
      const Spelling spelling = spell(text.substr(offset));
      on_special(offset, spelling);
      done = offset + spelling.consumed;
    }
  }
}

}  // namespace

void append_escaped(std::string& out, std::string_view text) {
  size_t done = 0;
  for_each_special(text, [&](size_t offset, const Spelling& spelling) {
    out.append(&text[done], offset - done).append(spelling.bytes.data(), spelling.size);
    done = offset + spelling.consumed;
  });
  out += text.substr(done);
}

size_t escaped_size(std::string_view text) {
  size_t size = text.size();
  for_each_special(text, [&size](size_t, const Spelling& spelling) {
    size = size + spelling.size - spelling.consumed;
  });
  return size;
}

std::string_view prefix_escaping_to(std::string_view text, size_t max_bytes) {
  size_t end = utf8_prefix(text, max_bytes).size();
  size_t growth = 0;
  for_each_special(text.substr(0, end), [&](size_t offset, const Spelling& spelling) {
    if (offset >= end) return;
    if (offset + growth + spelling.size > max_bytes) {
      end = offset;
      return;
    }
    growth += size_t{spelling.size} - spelling.consumed;
    end = std::min(end, max_bytes - growth);
  });
  return utf8_prefix(text, end);
}

}  // namespace fossick
