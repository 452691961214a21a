#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/hash_map.hpp"
#include "base/worker_pool.hpp"
#include "rank/embedder.hpp"
#include "rank/index_file.hpp"

namespace fossick {

// Embeddings, keyed by a hash of their text, so that no text is embedded twice.
class VectorIndex {
 public:
  // `file` may be null, and is borrowed.
  VectorIndex(Embedder embedder, IndexFile* file);

  static uint64_t key_of(std::string_view text);
  bool has(uint64_t key) const { return offsets_.contains(key); }

  // Embeds the texts that are not yet in the index, in order, until the deadline.
  Status add(std::span<const std::string> texts, std::span<const uint64_t> keys, WorkerPool& pool,
             const Deadline& deadline);

  // For each key, the cosine of its text with `query`, or nullopt if the key is not in the index.
  Result<std::vector<std::optional<float>>> compare(std::string_view query,
                                                    std::span<const uint64_t> keys) const;

  // The error that made the file unusable, if any. The index then works in memory only.
  const Status& file_status() const { return file_status_; }

 private:
  // A record is a key, a scale that normalises the vector, and a signed byte for each dimension.
  size_t record_size() const { return sizeof(uint64_t) + sizeof(float) + embedder_.dimensions(); }
  Result<std::string> make_record(uint64_t key, std::string_view text) const;
  void keep(std::string_view record);

  Embedder embedder_;
  IndexFile* file_;
  Status file_status_;
  std::string records_;
  HashMap<uint64_t, size_t> offsets_;
};

}  // namespace fossick
