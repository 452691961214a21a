#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rank/vector_index.hpp"
#include "rank/word_index.hpp"

namespace fossick {

struct Ranked {
  size_t text = 0;
  float score = 0;
  std::optional<float> cosine;
};

// Texts to search, in UTF-8. Each is embedded twice, whole and as its first line alone, since the
// rest of a long text can outweigh that line. The embedding nearer to the query counts.
class Corpus {
 public:
  size_t size() const { return texts_.size(); }
  void add(std::string text);

  // Embeds texts until the deadline, and returns how many texts now have their embeddings.
  Result<size_t> embed(VectorIndex& vectors, WorkerPool& pool, const Deadline& deadline) const;

  // Ranks the texts that have an embedding or a word of the query, best first. Ties keep the order
  // of add(). `vectors` may be null. An interruption loses no work.
  Result<std::vector<Ranked>> rank(std::string_view query, const VectorIndex* vectors,
                                   const Deadline& deadline);

  size_t memory() const {
    return text_bytes_ + vector_memory(texts_) + vector_memory(passages_) + vector_memory(keys_) +
           words_.memory();
  }

 private:
  std::vector<std::string> texts_;     // Each is emptied once its words are indexed.
  std::vector<std::string> passages_;  // What is embedded: two for each text, which may be equal.
  std::vector<uint64_t> keys_;
  WordIndex words_;
  size_t text_bytes_ = 0;
};

}  // namespace fossick
