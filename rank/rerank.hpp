#pragma once

#include "rank/corpus.hpp"

namespace fossick {

// How many of a ranking's first entries are worth reading again with the model.
inline constexpr size_t kRerankedCount = 24;

// Reorders the first `texts.size()` of `ranking`. A mean blurs a text, so each token of the query
// is now matched with the nearest token of the text. Scores still never rise along the ranking.
Status rerank(std::span<Ranked> ranking, std::span<const std::string> texts, std::string_view query,
              const Embedder& embedder, WorkerPool& pool, const Deadline& deadline);

}  // namespace fossick
