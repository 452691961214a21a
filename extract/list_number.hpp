#pragma once

#include <cstdint>
#include <string>

namespace fossick {

enum class NumberStyle : uint8_t {
  kDecimal,
  kTwoDigits,
  kLowerLetter,
  kUpperLetter,
  kLowerRoman,
  kUpperRoman
};

// After z, Word goes on with aa and bb, and a browser with aa and ab.
enum class LettersAfterZ : uint8_t { kRepeat, kCount };

// A number that the style cannot write is decimal.
std::string list_number(int64_t number, NumberStyle style, LettersAfterZ after_z);

}  // namespace fossick
