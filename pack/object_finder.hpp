#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "pack/pack_set.hpp"

namespace fossick {

// Finds objects in a set of packs, for one thread. A lookup takes several dependent loads from main
// memory, so callers should prefetch the ids that they will need.
class ObjectFinder {
 public:
  // The best number of ids to pass to prefetch_all().
  static constexpr size_t kBatch = 16;

  explicit ObjectFinder(std::shared_ptr<const PackSet> packs) : packs_(std::move(packs)) {}

  const std::shared_ptr<const PackSet>& packs() const { return packs_; }

  // Finds some copy of `id`, passing over packs that cannot be opened.
  std::optional<PackedObject> find(const ObjectId& id);

  // Prefetches what find() will read, and does not wait.
  void prefetch(const ObjectId& id) const;

  // Finds these objects together, and prefetches their entries and those of their delta bases.
  void prefetch_all(std::span<const ObjectId> ids);

 private:
  PackedObject& recent_place(const ObjectId& id) { return recent_[id.hash() % recent_.size()]; }
  std::optional<PackedObject> recall(const ObjectId& id);

  std::shared_ptr<const PackSet> packs_;
  const Pack* likely_pack_ = nullptr;
  std::array<PackedObject, 16 * kBatch> recent_;
};

}  // namespace fossick
