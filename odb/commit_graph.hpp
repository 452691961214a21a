#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/id_table.hpp"
#include "odb/bloom.hpp"
#include "odb/layout.hpp"

namespace fossick {

// git's commit-graph: one file, or a chain of layers. It speeds up walks, and changes no answer.
// Positions number the commits of all layers, oldest layer first.
class CommitGraph {
 public:
  struct Commit {
    ObjectId tree;
    uint64_t date = 0;
    std::vector<uint32_t> parents;
  };

  // Opens the graph of the first object folder that has one. Fails with kMissing if none has.
  static Result<CommitGraph> open(const Layout& layout, HashKind hash);

  // Adds the next layer, after checking that its tables lie within `bytes`, which are borrowed.
  Status add_layer(std::string_view bytes, HashKind hash);

  // Hashes the files. Do not trust the functions below until this check has passed.
  bool checksums_match() const;
  size_t byte_size() const;

  uint32_t size() const { return size_; }
  bool has_bloom_filters() const;
  // False for a graph of generation version 1, in which a truncated date cannot be detected. read()
  // then always returns false.
  bool has_reliable_dates() const;
  std::optional<uint32_t> find(const ObjectId& id) const;

  // The functions below require a position below size().

  ObjectId id_at(uint32_t position) const;

  // Returns false if the date may be wrong or a parent is out of range. Read the object instead.
  bool read(uint32_t position, Commit& commit) const;

  // False only if the commit is the same as its first parent at the key's path.
  bool may_have_changed(uint32_t position, const BloomKey& key) const;

 private:
  struct Layer {
    std::string_view bytes;
    HashKind hash = HashKind::kSha1;
    uint32_t first_position = 0;
    IdTable ids;
    std::string_view commits;
    std::string_view date_offsets;
    std::string_view extra_parents;
    std::string_view filter_ends;
    std::string_view filters;
  };

  Status add_file(Result<FileBytes> file, HashKind hash);
  const Layer& layer_of(uint32_t position) const;
  // Prefetches what read() and may_have_changed() will need.
  void prefetch(uint32_t position) const;

  std::vector<FileBytes> files_;
  std::vector<Layer> layers_;
  uint32_t size_ = 0;
};

}  // namespace fossick
