#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fossick {

struct Sentence {
  // Without markup or a closing stop, and with single spaces: however a sentence is wrapped, or
  // whether it is quoted as Markdown or as it is shown, this is the same.
  std::string normalised;
  uint32_t line = 0;  // Where it begins, from 1.
  size_t words = 0;
};

// The sentences of a page of Markdown, outside its front matter, headings and code blocks.
std::vector<Sentence> sentences_of(std::string_view markdown);

}  // namespace fossick
