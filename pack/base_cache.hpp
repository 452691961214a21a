#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <optional>

#include "base/bytes.hpp"
#include "base/hash_map.hpp"
#include "base/mutex.hpp"
#include "base/object_id.hpp"

namespace fossick {

// An object's content. It outlives eviction, repacks and the store that it came from.
struct Object {
  ObjectType type{};
  SharedBytes bytes;
};

// Names an entry among all of a repository's packs.
struct PackOffset {
  uint32_t pack_serial = 0;
  uint64_t offset = 0;

  friend bool operator==(const PackOffset&, const PackOffset&) = default;
  struct Hash {
    size_t operator()(PackOffset key) const {
      return mix_bits(key.offset ^ uint64_t{key.pack_serial} << 40);
    }
  };
};

// The result of checking the CRCs along an object's delta chain. See Pack.
struct Proof {
  bool is_intact = true;  // Every entry so far is proved undamaged.
  uint32_t last_crc = 0;  // The last entry's CRC, to compare with the index's for the wanted id.
};

// Recently unpacked objects, so that neighbours in a delta chain share their work. Thread-safe.
//
// A small cache is quicker, since it fits in the CPU's cache. So the capacity starts small, and
// grows towards `max_bytes` as evicted objects are inserted again, or to fit a few large ones.
class BaseCache {
 public:
  using Key = PackOffset;
  struct Value {
    Object object;
    Proof proof;
  };

  explicit BaseCache(size_t max_bytes)
      : max_bytes_(max_bytes), capacity_(std::min(max_bytes, 512 * kKiB)) {}

  std::optional<Value> find(Key key);

  // Replaces any value for `key`, and evicts old objects that were not used again.
  void insert(Key key, const Value& value);

 private:
  struct Slot {
    Value value;
    bool used_again = false;
  };

  static size_t cost(const Value& value);
  std::optional<Value> evict_one() REQUIRES(lock_);
  uint32_t& evicted_place(Key key) REQUIRES(lock_) {
    return evicted_[Key::Hash()(key) % evicted_.size()];
  }
  static uint32_t fingerprint(Key key) { return static_cast<uint32_t>(Key::Hash()(key) >> 32); }

  const size_t max_bytes_;
  SpinLock lock_;
  HashMap<Key, Slot, Key::Hash> slots_ GUARDED_BY(lock_);
  std::deque<Key> by_age_ GUARDED_BY(lock_);
  size_t bytes_ GUARDED_BY(lock_) = 0;
  size_t capacity_ GUARDED_BY(lock_);
  // Fingerprints of recently evicted keys, indexed by hash.
  std::array<uint32_t, 4096> evicted_ GUARDED_BY(lock_){};
};

}  // namespace fossick
