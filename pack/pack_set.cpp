#include "pack/pack_set.hpp"

namespace fossick {
namespace {

uint32_t directory_key(std::string_view raw_id) { return load_be32(raw_id, 4); }

std::optional<PackedObject> try_pack(const Pack& pack, const ObjectId& id) {
  const auto found = PackSet::find_in(pack, id);
  return found.ok() ? *found : std::nullopt;
}

}  // namespace

Result<std::optional<PackedObject>> PackSet::find_in(const Pack& pack, const ObjectId& id) {
  const std::optional<uint32_t> position = TRY(pack.open_index())->ids().find(id);
  if (!position) return std::nullopt;
  TRY(pack.open_data());
  return PackedObject{&pack, *position};
}

std::optional<PackedObject> PackSet::find(const ObjectId& id, const Pack* likely) const {
  if (likely != nullptr) {
    if (const auto found = try_pack(*likely, id)) return found;
  }
  if (const Directory* directory = directory_.peek()) {
    const auto entry = directory->find(directory_key(id.raw()));
    if (entry == directory->end()) return std::nullopt;
    if (const auto found = try_pack(*packs_[entry->second], id)) return found;
  }
  std::optional<PackedObject> found;
  size_t probes = 0;
  for (; probes < packs_.size() && !found; ++probes) {
    if (packs_[probes].get() != likely) found = try_pack(*packs_[probes], id);
  }
  count_wasted_probes(probes);
  return found;
}

// With many packs, builds the directory once searching them in turn has cost as much as building
// it. git's multi-pack-index is not used, since it may be absent, incomplete or damaged.
void PackSet::count_wasted_probes(size_t count) const {
  constexpr size_t kFewPacks = 8;
  constexpr size_t kProbesPerReview = 16 * kKiB;
  if (count <= kFewPacks) return;
  const size_t wasted = wasted_probes_.fetch_add(count, std::memory_order_relaxed) + count;
  if (wasted % kProbesPerReview >= count) return;

  size_t objects = 0;
  for (const auto& pack : packs_) {
    if (const auto index = pack->open_index(); index.ok()) objects += (*index)->size();
  }
  if (wasted < objects) return;
  std::ignore = directory_.get([&] {
    Directory directory(2 * objects);
    for (uint32_t number = 0; number < packs_.size(); ++number) {
      const auto index = packs_[number]->open_index();
      for (uint32_t position = 0; index.ok() && position < (*index)->size(); ++position) {
        directory.emplace(directory_key((*index)->ids().raw_at(position)), number);
      }
    }
    return directory;
  });
}

}  // namespace fossick
