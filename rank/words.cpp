#include "rank/words.hpp"

#include <utf8proc.h>

#include <array>
#include <span>
#include <string>

#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

enum class CharacterRole : uint8_t { kLetter, kSpace, kIgnored, kPunctuation, kIdeograph };

CharacterRole role_of(utf8proc_int32_t code) {
  if (code < 0x80) {
    const auto c = static_cast<char>(code);
    if (is_letter(c) || is_digit(c)) return CharacterRole::kLetter;
    if (is_space(c)) return CharacterRole::kSpace;
    return c < ' ' || c == 0x7f ? CharacterRole::kIgnored : CharacterRole::kPunctuation;
  }
  if ((code >= 0x3400 && code <= 0x4dbf) || (code >= 0x4e00 && code <= 0x9fff) ||
      (code >= 0xf900 && code <= 0xfaff) || (code >= 0x20000 && code <= 0x2fa1f)) {
    return CharacterRole::kIdeograph;
  }
  const std::string_view category = utf8proc_category_string(code);
  if (category == "Mn" || category.starts_with('C') || code == 0xfffd)
    return CharacterRole::kIgnored;
  if (category.starts_with('Z')) return CharacterRole::kSpace;
  return category.starts_with('P') ? CharacterRole::kPunctuation : CharacterRole::kLetter;
}

}  // namespace

void visit_words(std::string_view text, FunctionRef<void(std::string_view, bool)> visit) {
  std::string word;
  const auto end_word = [&](bool is_punctuation) {
    if (!word.empty()) visit(word, is_punctuation);
    word.clear();
  };
  while (!text.empty()) {
    if (is_letter(text.front()) || is_digit(text.front())) {
      word += to_lower(text.front());
      text.remove_prefix(1);
      continue;
    }
    const Utf8Character character = decode_utf8(text);
    text.remove_prefix(character.size);
    std::array<utf8proc_int32_t, 4> parts{static_cast<utf8proc_int32_t>(character.code)};
    const auto count = character.code < 0x80
                           ? 1
                           : utf8proc_decompose_char(parts[0], parts.data(), parts.size(),
                                                     UTF8PROC_DECOMPOSE, nullptr);
    for (const utf8proc_int32_t code : std::span(parts).first(
             static_cast<size_t>(std::clamp<ptrdiff_t>(count, 0, parts.size())))) {
      const CharacterRole role = role_of(code);
      if (role == CharacterRole::kIgnored) continue;
      if (role != CharacterRole::kLetter) end_word(false);
      if (role == CharacterRole::kSpace) continue;
      append_utf8(word, static_cast<char32_t>(utf8proc_tolower(code)));
      if (role != CharacterRole::kLetter) end_word(role == CharacterRole::kPunctuation);
    }
  }
  end_word(false);
}

}  // namespace fossick
