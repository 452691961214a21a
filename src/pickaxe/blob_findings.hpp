#pragma once

#include <span>
#include <vector>

#include "base/index_table.hpp"
#include "odb/object_reader.hpp"
#include "pickaxe/blob_matcher.hpp"

namespace fossick {

// What a matcher has found in a set of blobs, each read once.
class BlobFindings {
 public:
  explicit BlobFindings(size_t expected = 0) : numbers_(expected) { blobs_.reserve(expected); }

  // Returns the blob's number, and has the next read() include it unless it has been read.
  uint32_t request(const ObjectId& id);

  // Fails only if interrupted, and keeps what it has found until then.
  Status read(ObjectReader& reader, const BlobMatcher& matcher);

  // Requires that the last read() included the blob, or an earlier one found it. Thread-safe.
  Result<BlobMatcher::Finding> operator[](uint32_t number) const;

  bool empty() const { return blobs_.empty(); }
  size_t memory() const { return numbers_.memory() + vector_memory(blobs_); }

 private:
  enum class State : uint8_t { kUnread, kRequested, kRead };
  struct Blob {
    ObjectId id;
    State state = State::kUnread;
    BlobMatcher::Finding finding;
  };

  IndexTable numbers_;
  std::vector<Blob> blobs_;
  std::vector<uint32_t> requested_;
  HashMap<uint32_t, Error> failures_;
};

}  // namespace fossick
