#include "journal/corpus.hpp"

namespace fossick {

void Corpus::add(std::string text) {
  keys_.push_back(VectorIndex::key_of(passages_.emplace_back(text)));
  texts_.push_back(std::move(text));
}

Result<std::vector<Ranked>> Corpus::rank(std::string_view query, const VectorIndex* vectors,
                                         const Deadline& deadline) {
  // Meaning alone misses names and numbers. With this weight, the words cost paraphrases nothing.
  constexpr float kWeightOfWords = 0.25F;
  while (words_.size() < size()) {
    TRY(deadline.check());
    words_.add(std::exchange(texts_[words_.size()], {}));
  }
  const std::vector<float> by_words = words_.score(query);
  const auto cosines = vectors == nullptr ? std::vector<std::optional<float>>(size())
                                          : TRY(vectors->compare(query, keys_));
  std::vector<Ranked> ranking;
  for (size_t i = 0; i < size(); ++i) {
    if (cosines[i]) {
      ranking.push_back({i, *cosines[i] + kWeightOfWords * by_words[i], cosines[i]});
    } else if (by_words[i] > 0) {
      ranking.push_back({i, by_words[i]});
    }
  }
  std::ranges::stable_sort(ranking, std::greater(), &Ranked::score);
  return ranking;
}

}  // namespace fossick
