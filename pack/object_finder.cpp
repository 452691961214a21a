#include "pack/object_finder.hpp"

#include <vector>

namespace fossick {

std::optional<PackedObject> ObjectFinder::recall(const ObjectId& id) {
  const PackedObject place = recent_place(id);
  const bool is_known =
      place.pack != nullptr && place.pack->index().ids().holds(place.position, id);
  return is_known ? std::optional(place) : std::nullopt;
}

std::optional<PackedObject> ObjectFinder::find(const ObjectId& id) {
  if (const std::optional<PackedObject> known = recall(id)) return known;
  prefetch(id);
  const std::optional<PackedObject> found = packs_->find(id, likely_pack_);
  if (found) likely_pack_ = (recent_place(id) = *found).pack;
  return found;
}

void ObjectFinder::prefetch(const ObjectId& id) const {
  if (likely_pack_ != nullptr) likely_pack_->index().ids().prefetch(id);
}

void ObjectFinder::prefetch_all(std::span<const ObjectId> ids) {
  if (likely_pack_ == nullptr) return;
  const Pack& pack = *likely_pack_;
  std::vector<ObjectId> unknown;
  unknown.reserve(ids.size());
  for (const ObjectId& id : ids) {
    if (id.empty() || (!unknown.empty() && unknown.back() == id) || recall(id)) continue;
    unknown.push_back(id);
  }
  std::vector<uint64_t> offsets;
  offsets.reserve(unknown.size());
  pack.index().ids().find_all(unknown, [&](size_t index, uint32_t position) {
    recent_place(unknown[index]) = {&pack, position};
    pack.prefetch_entry(offsets.emplace_back(pack.index().offset_at(position)));
  });
  for (const uint64_t offset : offsets) {
    const Result<PackEntry> entry = pack.entry_at(offset);
    if (entry.ok() && entry->is_delta()) pack.prefetch_entry(entry->base_offset);
  }
}

}  // namespace fossick
