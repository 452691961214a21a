#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/allowed_roots.hpp"
#include "base/lazy.hpp"
#include "pack/reverse_index.hpp"

namespace fossick {

// The header of one stored object or delta.
struct PackEntry {
  uint64_t offset = 0;
  uint64_t size = 0;         // The inflated size; for a delta, of its instructions.
  uint64_t base_offset = 0;  // Only for a delta.
  uint32_t header_size = 0;
  ObjectType type{};  // Unknown for a delta.

  bool is_delta() const { return base_offset != 0; }
};

// A pack and its index. Each file is opened when it is first needed. Thread-safe.
//
// An object is returned only once it is *proved*: either every entry of its delta chain has the
// CRC-32 that the index lists, or the object hashes to its id. CRCs are far cheaper, but a base's
// CRC must be looked up by offset. So a pack starts by hashing, moves on to git's reverse index if
// there is one, and then builds its own CRC table, each once enough work justifies its set-up.
class Pack {
 public:
  struct Name {
    std::string stem;   // The path, without `.pack` or `.idx`.
    std::string label;  // The stem as messages show it, without any host path.
  };

  // `serial` is unique among the packs that share a cache.
  Pack(Name name, HashKind hash, uint32_t serial, AllowedRoots roots = {})
      : name_(std::move(name)), roots_(std::move(roots)), hash_(hash), serial_(serial) {}

  const Name& name() const { return name_; }
  uint32_t serial() const { return serial_; }

  // Both fail with kMissing if git has deleted the file. Errors name the file.
  Result<const PackIndex*> open_index() const;
  Status open_data() const;
  // Checks the index's checksum, once. After it passes, an id not in the index is not in the pack.
  Status verify_index() const;

  // The functions below require open_index() and open_data() to have succeeded.

  const PackIndex& index() const { return index_.peek()->index; }
  Result<PackEntry> entry_at(uint64_t offset) const;

  // Prefetches the beginning of an entry.
  void prefetch_entry(uint64_t offset, size_t size = 128) const {
    prefetch_memory(data_.peek()->view(), offset, size);
  }

  // The entry's zlib stream, and all that follows it.
  std::string_view stream_of(const PackEntry& entry) const {
    return data_.peek()->view().substr(entry.offset + entry.header_size);
  }

  uint32_t crc_of(const PackEntry& entry, size_t stream_size) const;

  // True if the index lists `crc` for the entry. Passing `position` avoids a lookup by offset.
  bool lists_crc(uint32_t crc, uint64_t offset, std::optional<uint32_t> position) const;

  // True if the object hashes to the id at `position`.
  bool hash_matches(uint32_t position, ObjectType type, std::string_view content) const;

  // True once lists_crc() works without a position.
  bool finds_crcs() const { return crc_table_.peek() != nullptr || reverse_index() != nullptr; }

  // Checks the entry's CRC without inflating it. Always false without a reverse index.
  bool has_intact_entry(uint32_t position) const;

  // Up to `count` commits that lie after `offset`, sparsely sampled, in stored order.
  std::vector<ObjectId> sample_commits_after(uint64_t offset, size_t count) const;

 private:
  struct IndexFile {
    FileBytes bytes;
    PackIndex index;
  };
  struct ReverseFile {
    FileBytes bytes;
    std::optional<ReverseIndex> index;
  };
  struct Sample {
    uint64_t offset;
    uint32_t position;
  };

  const ReverseIndex* reverse_index() const {
    const ReverseFile* file = reverse_.peek();
    return file != nullptr && file->index ? &*file->index : nullptr;
  }
  const ReverseIndex* open_reverse_index() const;
  // Counts work, in hashed bytes, that the CRC table would have saved. Opens the reverse index, and
  // later builds the table, once the total reaches what each costs.
  void count_hashing_cost(size_t cost) const;

  Name name_;
  AllowedRoots roots_;
  HashKind hash_;
  uint32_t serial_;
  Lazy<IndexFile> index_;
  Lazy<bool> is_index_intact_;
  Lazy<FileBytes> data_;
  Lazy<ReverseFile> reverse_;
  Lazy<std::vector<uint32_t>> crc_table_;
  Lazy<std::vector<Sample>> samples_;
  mutable std::atomic<size_t> hashing_cost_ = 0;
};

}  // namespace fossick
