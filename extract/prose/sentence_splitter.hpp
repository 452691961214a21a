#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fossick {

struct Sentence {
  // Without markup or a closing stop, and with single spaces: however a sentence is wrapped, or
  // whether it is quoted as markup or as it is shown, this is the same.
  std::string normalised;
  uint32_t line = 0;  // Where it begins, from 1.
  size_t words = 0;   // Two Chinese or Japanese characters count as one.
};

// Takes a page's text as it is shown, piece by piece.
class SentenceSplitter {
 public:
  // Outside code, a bar parts the cells of a table.
  void add_text(std::string_view text, size_t line, bool is_code = false);
  void end_block();

  std::vector<Sentence> take() { return std::move(sentences_); }

 private:
  void add_unspaced(std::string_view character, size_t line, bool is_code);
  void end_word();
  void end_sentence();

  std::vector<Sentence> sentences_;
  Sentence current_;
  std::string word_;
  size_t word_line_ = 0;
  size_t unspaced_count_ = 0;
  bool ends_in_code_ = false;
  bool needs_space_ = false;
};

}  // namespace fossick
