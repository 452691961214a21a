#include "rank/corpus.hpp"

#include "base/utf8.hpp"

namespace fossick {
namespace {

constexpr uint32_t kLeadingPassages = 2;

std::string_view take_words(std::string_view& text, size_t count) {
  constexpr size_t kMaxBytesPerWord = 12;  // Some scripts have no spaces.
  const std::string_view longest = utf8_prefix(text = trim_start(text), count * kMaxBytesPerWord);
  size_t end = 0;
  for (; count > 0; --count)
    end = longest.find_first_of(kSpaces, longest.find_first_not_of(kSpaces, end));
  const std::string_view words = longest.substr(0, end);
  text.remove_prefix(words.size());
  return words;
}

}  // namespace

void Corpus::add_passage(std::string_view passage) {
  keys_.push_back(VectorIndex::key_of(passages_.emplace_back(passage)));
  text_bytes_ += passage.size();
}

void Corpus::add(std::string text) {
  constexpr size_t kMaxShortBodyBytes = 32;
  constexpr size_t kWordsPerPiece = 40;
  constexpr size_t kMaxPieces = 256;
  const std::string_view beginning = trim(utf8_prefix(text, Embedder::kMaxTextBytes));
  const std::string_view first_line = beginning.substr(0, beginning.find('\n'));
  add_passage(beginning.size() - first_line.size() > kMaxShortBodyBytes ? first_line : beginning);
  add_passage(beginning);
  std::string_view rest = trim_end(text);
  take_words(rest, kWordsPerPiece);
  for (size_t i = 0; i < kMaxPieces && rest.size() > kMaxShortBodyBytes; ++i)
    add_passage(take_words(rest, kWordsPerPiece));
  passage_ends_.push_back(static_cast<uint32_t>(passages_.size()));
  text_bytes_ += texts_.emplace_back(std::move(text)).size();
}

Result<size_t> Corpus::embed(VectorIndex& vectors, WorkerPool& pool,
                             const Deadline& deadline) const {
  TRY(vectors.add(passages_, keys_, pool, deadline));
  size_t embedded = 0;
  for (size_t i = 0; i < size(); ++i) {
    const Range own = passages_of(i);
    embedded += std::ranges::all_of(std::span(keys_).subspan(own.begin, own.size()),
                                    [&vectors](uint64_t key) { return vectors.has(key); })
                    ? 1
                    : 0;
  }
  return embedded;
}

Result<std::vector<Ranked>> Corpus::rank(std::string_view query, const VectorIndex* vectors,
                                         const Deadline& deadline) {
  // Add a score for matching words, since embeddings miss names and numbers.
  constexpr float kWeightOfWords = 0.15F;
  // A long text has many chances to be near by accident.
  constexpr float kPenaltyOfPieces = 0.1F;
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
    Ranked ranked{.text = i};
    const Range own = passages_of(i);
    for (uint32_t passage = own.begin; passage < own.end; ++passage) {
      const std::optional<float>& cosine = cosines[passage];
      if (!cosine) break;  // A later piece may be there only because another text has it too.
      const bool is_piece = passage >= own.begin + kLeadingPassages;
      const float score = *cosine - (is_piece ? kPenaltyOfPieces : 0);
      ranked.score =
          std::exchange(ranked.is_embedded, true) ? std::max(ranked.score, score) : score;
    }
    if (!ranked.is_embedded && by_words[i] == 0) continue;
    if (!ranked.is_embedded) ranked.score = nearest * by_words[i] / most_words;
    ranked.score += kWeightOfWords * by_words[i];
    ranking.push_back(ranked);
  }
  std::ranges::stable_sort(ranking, std::greater(), &Ranked::score);
  return ranking;
}

}  // namespace fossick
