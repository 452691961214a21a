#include "rank/corpus.hpp"

#include "base/utf8.hpp"

namespace fossick {

void Corpus::add(std::string text) {
  constexpr size_t kMaxShortBodyBytes = 32;
  const std::string_view whole = trim(utf8_prefix(text, Embedder::kMaxTextBytes));
  const std::string_view first_line = whole.substr(0, whole.find('\n'));
  for (const std::string_view passage :
       {whole.size() - first_line.size() > kMaxShortBodyBytes ? first_line : whole, whole}) {
    keys_.push_back(VectorIndex::key_of(passages_.emplace_back(passage)));
    text_bytes_ += passage.size();
  }
  text_bytes_ += texts_.emplace_back(std::move(text)).size();
}

Result<size_t> Corpus::embed(VectorIndex& vectors, WorkerPool& pool,
                             const Deadline& deadline) const {
  TRY(vectors.add(passages_, keys_, pool, deadline));
  size_t embedded = 0;
  for (size_t i = 0; i < size(); ++i) {
    embedded += vectors.has(keys_[2 * i]) && vectors.has(keys_[2 * i + 1]) ? 1 : 0;
  }
  return embedded;
}

Result<std::vector<Ranked>> Corpus::rank(std::string_view query, const VectorIndex* vectors,
                                         const Deadline& deadline) {
  // Add a score for matching words, since embeddings miss names and numbers.
  constexpr float kWeightOfWords = 0.25F;
  while (words_.size() < size()) {
    TRY(deadline.check());
    text_bytes_ -= texts_[words_.size()].size();
    words_.add(std::exchange(texts_[words_.size()], {}));
  }
  const std::vector<float> by_words = words_.score(query);
  const auto cosines = vectors == nullptr ? std::vector<std::optional<float>>(keys_.size())
                                          : TRY(vectors->compare(query, keys_));
  // For a text with no embedding yet, estimate the cosine from its word score, scaled so that the
  // best word score equals the best cosine.
  float nearest = 0;
  float most_words = 0;
  for (const std::optional<float>& cosine : cosines)
    nearest = std::max(nearest, cosine.value_or(0));
  for (const float score : by_words) most_words = std::max(most_words, score);

  std::vector<Ranked> ranking;
  for (size_t i = 0; i < size(); ++i) {
    const std::optional<float> cosine = std::max(cosines[2 * i], cosines[2 * i + 1]);
    if (!cosine && by_words[i] == 0) continue;
    const float meaning = cosine ? *cosine : nearest * by_words[i] / most_words;
    ranking.push_back({i, meaning + kWeightOfWords * by_words[i], cosine});
  }
  std::ranges::stable_sort(ranking, std::greater(), &Ranked::score);
  return ranking;
}

}  // namespace fossick
