#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/hash_map.hpp"

struct sb_stemmer;

namespace fossick {

// Ranks texts by the stems of their words, with BM25.
class WordIndex {
 public:
  WordIndex();

  size_t size() const { return lengths_.size(); }
  void add(std::string_view text);

  // For each text, in the order of add(): from 0 if it has none of the words, to below 1.
  std::vector<float> score(std::string_view query);

 private:
  struct Posting {
    uint32_t text;
    uint32_t count;
  };

  std::string stem(std::string_view word);

  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
  HashMap<std::string, uint32_t> terms_by_stem_;
  HashMap<uint64_t, uint32_t> terms_by_word_hash_;  // Spares stemming a word twice.
  std::vector<std::vector<Posting>> postings_;      // By term.
  std::vector<uint32_t> lengths_;
  uint64_t total_length_ = 0;
};

}  // namespace fossick
