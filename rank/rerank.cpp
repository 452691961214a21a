#include "rank/rerank.hpp"

#include <cfloat>
#include <cmath>
#include <valarray>

namespace fossick {
namespace {

using TokenRows = std::vector<std::valarray<float>>;

// The directions of a text's own tokens.
Result<TokenRows> token_directions(const Embedder& embedder, std::string_view text) {
  constexpr size_t kMaxTokens = 32;  // A query has time for about a thousand in all.
  const std::vector<float> states = TRY(embedder.token_states(text, kMaxTokens));
  const size_t width = embedder.dimensions();
  TokenRows rows;
  for (size_t start = width; start + width < states.size(); start += width) {
    std::valarray<float>& row = rows.emplace_back(&states[start], width);
    row /= std::max(std::sqrt((row * row).sum()), FLT_MIN);
  }
  return rows;
}

float mean_of_nearest(const TokenRows& query, const TokenRows& text) {
  float sum = 0;
  for (const std::valarray<float>& asked : query) {
    float nearest = 0;
    for (const std::valarray<float>& token : text)
      nearest = std::max(nearest, (asked * token).sum());
    sum += nearest / static_cast<float>(query.size());
  }
  return sum;
}

}  // namespace

Status rerank(std::span<Ranked> ranking, std::span<const std::string> texts, std::string_view query,
              const Embedder& embedder, WorkerPool& pool, const Deadline& deadline) {
  constexpr float kShareOfTokens = 2.0F / 3;
  const TokenRows asked = TRY(token_directions(embedder, query));
  std::vector<Status> outcomes(texts.size());
  pool.for_each(texts.size(), 1, [&](size_t i) {
    outcomes[i] = [&]() -> Status {
      TRY(deadline.check());
      const float by_tokens = mean_of_nearest(asked, TRY(token_directions(embedder, texts[i])));
      ranking[i].score =
          std::lerp(ranking[i].score, by_tokens + ranking[i].share_of_words, kShareOfTokens);
      return {};
    }();
  });
  for (const Status& outcome : outcomes) TRY(outcome);
  std::ranges::stable_sort(ranking.first(texts.size()), std::greater(), &Ranked::score);
  for (size_t i = std::max<size_t>(texts.size(), 1); i < ranking.size(); ++i)
    ranking[i].score = std::min(ranking[i].score, ranking[i - 1].score);
  return {};
}

}  // namespace fossick
