#pragma once

#include <optional>
#include <string>
#include <vector>

#include "journal/vector_index.hpp"
#include "journal/word_index.hpp"

namespace fossick {

struct Ranked {
  size_t text = 0;
  float score = 0;
  std::optional<float> cosine;
};

// Texts to search, in UTF-8.
class Corpus {
 public:
  size_t size() const { return texts_.size(); }
  void add(std::string text);

  // Returns how many of the texts have an embedding.
  Result<size_t> embed(VectorIndex& vectors, WorkerPool& pool, const Deadline& deadline) const {
    return vectors.add(passages_, keys_, pool, deadline);
  }

  // The texts that have an embedding or one of the words: best first, and otherwise in their order.
  // `vectors` may be null. An interruption loses no work.
  Result<std::vector<Ranked>> rank(std::string_view query, const VectorIndex* vectors,
                                   const Deadline& deadline);

 private:
  std::vector<std::string> texts_;     // Each is emptied once its words are indexed.
  std::vector<std::string> passages_;  // What is embedded of each.
  std::vector<uint64_t> keys_;
  WordIndex words_;
};

}  // namespace fossick
