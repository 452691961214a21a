#include "rank/word_index.hpp"

#include <cmath>
#include <set>

#include "base/quick_hash.hpp"
#include "base/strings.hpp"
#include "rank/words.hpp"

namespace fossick {

namespace {

// Hashes a word's stem, so that retry, retries, retried and retrying are one term. A full stemmer's
// tables, such as Snowball's, would slow every start by a tenth.
uint64_t term_of(std::string_view word) {
  const auto drop = [&word](std::string_view ending) {
    constexpr size_t kShortestStem = 3;
    if (word.size() >= kShortestStem + ending.size() && word.ends_with(ending)) {
      word.remove_suffix(ending.size());
    }
  };
  for (const std::string_view ending : {"s", "ing", "ed", "e", "i", "y"}) drop(ending);
  const std::string_view last = word.substr(word.size() - 1);
  if (is_letter(last.front()) && word.substr(0, word.size() - 1).ends_with(last)) drop(last);
  return quick_hash(word);
}

}  // namespace

void WordIndex::add(std::string_view text) {
  const auto number = static_cast<uint32_t>(size());
  uint32_t& length = lengths_.emplace_back();
  visit_words(text, [&](std::string_view word, bool is_punctuation) {
    if (is_punctuation) return;
    std::vector<Posting>& postings = postings_[term_of(word)];
    if (postings.empty() || postings.back().text != number) postings.push_back({number, 0});
    ++postings.back().count;
    ++length;
  });
  total_length_ += length;
}

std::vector<float> WordIndex::score(std::string_view query) const {
  constexpr float kSaturation = 1.2F;     // BM25's k1.
  constexpr float kLengthWeight = 0.75F;  // BM25's b.
  std::set<uint64_t> terms;
  visit_words(query, [&](std::string_view word, bool is_punctuation) {
    if (!is_punctuation) terms.insert(term_of(word));
  });

  const auto texts = static_cast<float>(size());
  const float usual_length = static_cast<float>(total_length_) / texts;
  const std::vector<Posting> none;
  std::vector<float> scores(size());
  float ceiling = 0;
  for (const uint64_t term : terms) {
    const std::vector<Posting>& postings = postings_.contains(term) ? postings_.at(term) : none;
    const auto holders = static_cast<float>(postings.size());
    const float rarity = std::log(1 + (texts - holders + 0.5F) / (holders + 0.5F));
    ceiling += rarity;
    for (const Posting& posting : postings) {
      const auto count = static_cast<float>(posting.count);
      const float length = static_cast<float>(lengths_[posting.text]) / usual_length;
      scores[posting.text] +=
          rarity * count / (count + kSaturation * (1 - kLengthWeight + kLengthWeight * length));
    }
  }
  for (float& score : scores) score = score > 0 ? score / ceiling : 0;
  return scores;
}

}  // namespace fossick
