#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "pack/pack_set.hpp"

namespace fossick {

// One thread's way to find objects in a set of packs. Reaching an object takes several loads from
// main memory, each of which depends on the last, so callers say early what they will want.
class ObjectFinder {
 public:
  // How many objects are best expected at once.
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
