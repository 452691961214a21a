#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "rank/vector_index.hpp"
#include "rank/word_index.hpp"

namespace fossick {

struct Ranked {
  size_t text = 0;
  float score = 0;
  bool is_embedded = false;
};

// Texts to search, in UTF-8. Several passages of each are embedded: its first line, which the rest
// could outweigh; its beginning; and the rest in pieces. The one nearest to the query counts.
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
           vector_memory(passage_ends_) + words_.memory();
  }

 private:
  void add_passage(std::string_view passage);
  Range passages_of(size_t text) const {
    return {text == 0 ? 0 : passage_ends_[text - 1], passage_ends_[text]};
  }

  std::vector<std::string> texts_;  // Each is emptied once its words are indexed.
  std::vector<std::string> passages_;
  std::vector<uint32_t> passage_ends_;  // For each text.
  std::vector<uint64_t> keys_;
  WordIndex words_;
  size_t text_bytes_ = 0;
};

}  // namespace fossick
