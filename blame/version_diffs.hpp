#pragma once

#include <span>
#include <vector>

#include "base/hash_map.hpp"
#include "diffcore/line_diff.hpp"
#include "odb/object_reader.hpp"

namespace fossick {

struct BlobPair {
  ObjectId before;
  ObjectId after;

  friend bool operator==(const BlobPair&, const BlobPair&) = default;
  struct Hash {
    size_t operator()(const BlobPair& pair) const {
      return mix_bits(pair.before.hash()) ^ pair.after.hash();
    }
  };
};

// The line diffs between versions of a file, each computed once.
class VersionDiffs {
 public:
  struct Rules {
    Whitespace whitespace = Whitespace::kSignificant;
    bool heeds_indents = true;  // Otherwise whitespace is significant.
  };

  explicit VersionDiffs(Rules rules) : rules_(rules) {}

  Rules rules() const { return rules_; }

  // The edits last as long as this object.
  Result<std::span<const Edit>> get(ObjectReader& reader, const BlobPair& pair);

  // Computes diffs that will probably be needed, on all cores. get() reports any that failed.
  Status prepare(ObjectReader& reader, std::vector<BlobPair> pairs);

  size_t memory() const {
    return table_memory(edits_) + edit_count_ * sizeof(Edit) + paused_.memory();
  }

 private:
  Result<std::vector<Edit>> compute(ObjectReader& reader, const BlobPair& pair);
  std::span<const Edit> keep(const BlobPair& pair, std::vector<Edit> edits);

  Rules rules_;
  PausedDiffs paused_;
  HashMap<BlobPair, std::vector<Edit>, BlobPair::Hash> edits_;
  size_t edit_count_ = 0;
};

}  // namespace fossick
