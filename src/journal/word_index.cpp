#include "journal/word_index.hpp"

#include <libstemmer.h>

#include <cmath>
#include <set>

#include "journal/words.hpp"

namespace fossick {

WordIndex::WordIndex() : stemmer_(sb_stemmer_new("english", "UTF_8"), sb_stemmer_delete) {
  if (!stemmer_) throw std::bad_alloc();
}

std::string WordIndex::stem(std::string_view word) {
  const sb_symbol* stem =
      sb_stemmer_stem(stemmer_.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                      static_cast<int>(word.size()));
  if (stem == nullptr) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(stem),
          static_cast<size_t>(sb_stemmer_length(stemmer_.get()))};
}

void WordIndex::add(std::string_view text) {
  const auto number = static_cast<uint32_t>(size());
  uint32_t& length = lengths_.emplace_back();
  visit_words(text, [&](std::string_view word, bool is_punctuation) {
    if (is_punctuation) return;
    const uint64_t hash = std::hash<std::string_view>()(word);
    auto known = terms_by_word_hash_.find(hash);
    if (known == terms_by_word_hash_.end()) {
      const auto [term, is_new] = terms_by_stem_.emplace(stem(word), postings_.size());
      if (is_new) postings_.emplace_back();
      known = terms_by_word_hash_.emplace(hash, term->second).first;
    }
    std::vector<Posting>& postings = postings_[known->second];
    if (postings.empty() || postings.back().text != number) postings.push_back({number, 0});
    ++postings.back().count;
    ++length;
  });
  total_length_ += length;
}

std::vector<float> WordIndex::score(std::string_view query) {
  constexpr float kSaturation = 1.2F;     // BM25's k1.
  constexpr float kLengthWeight = 0.75F;  // Its b.
  std::set<std::string> stems;
  visit_words(query, [&](std::string_view word, bool is_punctuation) {
    if (!is_punctuation) stems.insert(stem(word));
  });

  const auto texts = static_cast<float>(size());
  const float usual_length = static_cast<float>(total_length_) / texts;
  const std::vector<Posting> none;
  std::vector<float> scores(size());
  float ceiling = 0;
  for (const std::string& each : stems) {
    const auto term = terms_by_stem_.find(each);
    const std::vector<Posting>& postings =
        term == terms_by_stem_.end() ? none : postings_[term->second];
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
