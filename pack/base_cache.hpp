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

// What the CRCs say of an object that was rebuilt from a chain of entries. See Pack.
struct Proof {
  bool sound = true;      // Every entry so far is known to be undamaged.
  uint32_t last_crc = 0;  // Ties the last entry to the id that the index gives it.
};

// Recently unpacked objects, so that neighbours in a delta chain share their work. Thread-safe.
//
// A small cache is quicker, since its memory stays in the processor's. So it starts small, and
// grows towards its bound only as objects that it has evicted come back.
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

  // Evicts old objects that were not used again. Replaces what `key` had.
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
  std::array<uint32_t, 4096> evicted_
      GUARDED_BY(lock_){};  // Hashes of keys, each in the place that it chooses.
};

}  // namespace fossick
