#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "base/hash_map.hpp"
#include "base/lazy.hpp"
#include "pack/unpacker.hpp"

namespace fossick {

// The packs that a repository had at one moment. Thread-safe.
class PackSet {
 public:
  using Packs = std::vector<std::shared_ptr<const Pack>>;

  // Packs are searched in the order given.
  explicit PackSet(Packs packs) : packs_(std::move(packs)) {}

  const Packs& packs() const { return packs_; }

  // Finds some copy of `id`, passing over packs that cannot be opened. `likely` is tried first.
  std::optional<PackedObject> find(const ObjectId& id, const Pack* likely) const;

  // Looks in one pack. Fails if the pack cannot be opened.
  static Result<std::optional<PackedObject>> find_in(const Pack& pack, const ObjectId& id);

 private:
  // Maps 32 bits of an id to the number of the pack to try first.
  using Directory = HashMap<uint32_t, uint32_t>;

  void count_wasted_probes(size_t count) const;

  Packs packs_;
  Lazy<Directory> directory_;
  mutable std::atomic<size_t> wasted_probes_ = 0;
};

}  // namespace fossick
