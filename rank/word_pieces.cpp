#include "rank/word_pieces.hpp"

#include "base/utf8.hpp"
#include "rank/words.hpp"

namespace fossick {

Result<WordPieces> WordPieces::parse(std::string_view vocabulary) {
  WordPieces pieces;
  for (int64_t number = 0; !vocabulary.empty(); ++number) {
    std::string_view token = trim_end(take_line(vocabulary), "\r");
    Tokens& kind = skip_prefix(token, "##") ? pieces.continuations_ : pieces.beginnings_;
    kind.emplace(token, number);
  }
  for (const std::string_view token : {"[CLS]", "[SEP]", "[UNK]"}) {
    if (!pieces.beginnings_.contains(token)) return invalid("its vocabulary lacks ", token);
  }
  return pieces;
}

std::vector<int64_t> WordPieces::encode(std::string_view text, size_t max_tokens) const {
  std::vector<int64_t> tokens = {beginnings_.at("[CLS]")};
  visit_words(text, [&](std::string_view word, bool /*is_punctuation*/) {
    if (tokens.size() < max_tokens) append_word(tokens, word);
  });
  tokens.resize(std::min(tokens.size(), max_tokens - 1));
  tokens.push_back(beginnings_.at("[SEP]"));
  return tokens;
}

// Repeatedly takes the longest known piece. If none fits, the whole word becomes [UNK].
void WordPieces::append_word(std::vector<int64_t>& tokens, std::string_view word) const {
  constexpr ptrdiff_t kMaxWordCharacters = 100;
  const size_t before = tokens.size();
  size_t size =
      std::ranges::count_if(word, begins_utf8_character) > kMaxWordCharacters ? 0 : word.size();
  while (size > 0) {
    const Tokens& known = tokens.size() == before ? beginnings_ : continuations_;
    if (const auto piece = known.find(word.substr(0, size)); piece != known.end()) {
      tokens.push_back(piece->second);
      word.remove_prefix(size);
      size = word.size();
    } else {
      --size;
    }
  }
  if (word.empty()) return;
  tokens.resize(before);
  tokens.push_back(beginnings_.at("[UNK]"));
}

}  // namespace fossick
