#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "base/mutex.hpp"
#include "pack/base_cache.hpp"
#include "pack/pack_set.hpp"

namespace fossick {

// What all readers of one repository's objects share. Thread-safe; see ObjectReader for reading.
class ObjectStore {
 public:
  struct Limits {
    size_t object_max_bytes = 512 * kMiB;  // At most 2 GiB.
    size_t cache_max_bytes = 32 * kMiB;
    size_t threads = 1;
  };

  // Knows no packs until the first refresh().
  ObjectStore(std::vector<std::string> object_dirs, AllowedRoots roots, HashKind hash,
              Limits limits);

  HashKind hash() const { return hash_; }
  const std::vector<std::string>& object_dirs() const { return object_dirs_; }
  const AllowedRoots& roots() const { return roots_; }
  size_t object_max_bytes() const { return object_max_bytes_; }
  // Workers get separate caches: they read different parts of history, so sharing only slows them.
  BaseCache& cache_of(size_t worker) const { return caches_[worker % caches_.size()]; }
  bool has_promisor_pack() const { return has_promisor_pack_; }

  // True if `content` is the blob `id`. Neighbouring patches share their blobs, so the latest
  // proofs are remembered by a keyed hash, which is ten times as quick.
  bool is_content_of(const ObjectId& id, std::string_view content) const;

  // The name that messages use for a file in object folder number `dir`. It holds no host path.
  static std::string label(size_t dir, std::string_view relative_path);

  std::shared_ptr<const PackSet> packs() const;

  // Lists the packs again. Returns the same set if nothing has changed.
  Result<std::shared_ptr<const PackSet>> refresh() const;

 private:
  Result<std::vector<Pack::Name>> list_packs() const;

  const std::vector<std::string> object_dirs_;
  const AllowedRoots roots_;
  const HashKind hash_;
  const size_t object_max_bytes_;
  mutable std::deque<BaseCache> caches_;
  mutable std::atomic<bool> has_promisor_pack_ = false;
  mutable std::array<std::atomic<uint64_t>, 1024> proofs_{};
  mutable Mutex mutex_;
  mutable std::shared_ptr<const PackSet> packs_ GUARDED_BY(mutex_);
  mutable uint32_t next_serial_ GUARDED_BY(mutex_) = 0;
};

}  // namespace fossick
