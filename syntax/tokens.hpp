#pragma once

#include <vector>

#include "base/bytes.hpp"

namespace fossick {

// Languages that are alike in their comments, strings and definitions.
enum class Language : uint8_t { kC, kJavaScript, kGo, kRust, kPython, kRuby };

// By the file's ending, or its first line. All others are read as C, like C++, Java and C#.
Language language_of(std::string_view path, std::string_view text);

// A word, a whole string, or one other byte.
struct Token {
  std::string_view text;
  uint32_t line = 0;       // From 0.
  uint32_t last_line = 0;  // A string may span several.
  bool begins_line = false;
  bool is_word = false;
};

// Leaves out comments, and C's preprocessor lines. It never fails, but may misread odd code.
std::vector<Token> tokens_of(std::string_view text, Language language);

}  // namespace fossick
