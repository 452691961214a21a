#include "extract/list_number.hpp"

#include <array>
#include <utility>

namespace fossick {
namespace {

std::string roman(int64_t number) {
  constexpr auto kDigits = std::to_array<std::pair<int, const char*>>({{1000, "m"},
                                                                       {900, "cm"},
                                                                       {500, "d"},
                                                                       {400, "cd"},
                                                                       {100, "c"},
                                                                       {90, "xc"},
                                                                       {50, "l"},
                                                                       {40, "xl"},
                                                                       {10, "x"},
                                                                       {9, "ix"},
                                                                       {5, "v"},
                                                                       {4, "iv"},
                                                                       {1, "i"}});
  std::string text;
  for (const auto& [value, digits] : kDigits) {
    for (; number >= value; number -= value) text += digits;
  }
  return text;
}

std::string letters(int64_t number, LettersAfterZ after_z) {
  const auto last_letter = [&number] { return static_cast<char>('a' + (number - 1) % 26); };
  if (after_z == LettersAfterZ::kRepeat)
    return std::string(static_cast<size_t>((number + 25) / 26), last_letter());
  std::string text;
  for (; number > 0; number = (number - 1) / 26) text.insert(text.begin(), last_letter());
  return text;
}

}  // namespace

std::string list_number(int64_t number, NumberStyle style, LettersAfterZ after_z) {
  using enum NumberStyle;
  if (style == kTwoDigits && number >= 0 && number < 10) return '0' + std::to_string(number);
  if (style <= kTwoDigits || number < 1 || number >= 4000) return std::to_string(number);
  std::string text = style <= kUpperLetter ? letters(number, after_z) : roman(number);
  if (style == kUpperLetter || style == kUpperRoman) {
    for (char& letter : text) letter = static_cast<char>(letter - 'a' + 'A');
  }
  return text;
}

}  // namespace fossick
