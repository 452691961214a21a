#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/hash_map.hpp"

namespace fossick {

// Ranks texts by their words, with BM25.
class WordIndex {
 public:
  size_t size() const { return lengths_.size(); }
  void add(std::string_view text);

  // A score for each text, in the order of add(): 0 if it has no word of the query, always below 1.
  std::vector<float> score(std::string_view query) const;
  size_t memory() const {
    return table_memory(postings_) + vector_memory(lengths_) + total_length_ * sizeof(Posting);
  }

 private:
  struct Posting {
    uint32_t text;
    uint32_t count;
  };

  HashMap<uint64_t, std::vector<Posting>> postings_;  // By the hash of a stem.
  std::vector<uint32_t> lengths_;
  uint64_t total_length_ = 0;
};

}  // namespace fossick
