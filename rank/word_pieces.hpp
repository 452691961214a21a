#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/hash_map.hpp"
#include "base/result.hpp"

namespace fossick {

// BERT's WordPiece tokeniser. Thread-safe.
class WordPieces {
 public:
  // Borrows `vocabulary`, which has a token on each line.
  static Result<WordPieces> parse(std::string_view vocabulary);

  // Returns at most `max_tokens` tokens, including the [CLS] and [SEP] that enclose them.
  std::vector<int64_t> encode(std::string_view text, size_t max_tokens) const;

 private:
  using Tokens = HashMap<std::string_view, int64_t>;

  void append_word(std::vector<int64_t>& tokens, std::string_view word) const;

  Tokens beginnings_;
  Tokens continuations_;  // Without their ##.
};

}  // namespace fossick
