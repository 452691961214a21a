#include "odb/object_store.hpp"

#include <algorithm>
#include <map>

#include "base/digest.hpp"
#include "base/platform/file.hpp"
#include "base/quick_hash.hpp"

namespace fossick {

ObjectStore::ObjectStore(std::vector<std::string> object_dirs, AllowedRoots roots, HashKind hash,
                         Limits limits)
    : object_dirs_(std::move(object_dirs)),
      roots_(std::move(roots)),
      hash_(hash),
      object_max_bytes_(limits.object_max_bytes),
      packs_(std::make_shared<const PackSet>(PackSet::Packs())) {
  constexpr size_t kMaxCaches = 4;  // More would leave each too little room for large files.
  const size_t count = std::min(limits.threads, kMaxCaches);
  while (caches_.size() < count) caches_.emplace_back(limits.cache_max_bytes / count);
}

bool ObjectStore::is_content_of(const ObjectId& id, std::string_view content) const {
  const uint64_t proof = quick_hash(content, id.hash()) | 1;
  std::atomic<uint64_t>& remembered = proofs_.at(id.hash() % proofs_.size());
  if (remembered.load(std::memory_order_relaxed) == proof) return true;
  if (hash_object(hash_, ObjectType::kBlob, content) != id) return false;
  remembered.store(proof, std::memory_order_relaxed);
  return true;
}

std::string ObjectStore::label(size_t dir, std::string_view relative_path) {
  return dir == 0 ? concat("objects/", relative_path)
                  : concat("(alternate ", dir, ")/", relative_path);
}

std::shared_ptr<const PackSet> ObjectStore::packs() const {
  const Lock lock(mutex_);
  return packs_;
}

// Lists the packs that have both an `.idx` and a `.pack` file.
Result<std::vector<Pack::Name>> ObjectStore::list_packs() const {
  std::vector<Pack::Name> packs;
  for (size_t dir = 0; dir < object_dirs_.size(); ++dir) {
    const auto files = roots_.list(object_dirs_[dir] + "/pack");
    if (!files.ok()) return files.error().at(label(dir, "pack"));
    for (const std::string& file : *files) {
      if (!file.ends_with(".idx")) continue;
      const std::string stem = file.substr(0, file.rfind('.'));
      if (!std::ranges::binary_search(*files, stem + ".pack")) continue;
      if (std::ranges::binary_search(*files, stem + ".promisor")) has_promisor_pack_ = true;
      packs.push_back({concat(object_dirs_[dir], "/pack/", stem), label(dir, "pack/" + stem)});
    }
  }
  return packs;
}

Result<std::shared_ptr<const PackSet>> ObjectStore::refresh() const {
  const Lock lock(mutex_);
  std::map<std::string_view, std::shared_ptr<const Pack>> known;
  for (const auto& pack : packs_->packs()) known.emplace(pack->name().stem, pack);

  std::vector<Pack::Name> names = TRY(list_packs());
  const auto is_known = [&known](const Pack::Name& name) { return known.contains(name.stem); };
  if (names.size() == known.size() && std::ranges::all_of(names, is_known)) return packs_;

  // Most questions are about recent history, so the newest pack comes first.
  std::multimap<int64_t, std::shared_ptr<const Pack>, std::greater<>> by_age;
  for (Pack::Name& name : names) {
    const Result<FileStatus> status =
        names.size() > 1 ? file_status(name.stem + ".pack") : FileStatus();
    auto pack = is_known(name)
                    ? known[name.stem]
                    : std::make_shared<const Pack>(std::move(name), hash_, next_serial_++, roots_);
    by_age.emplace(status.ok() ? status->modified_ns : 0, std::move(pack));
  }
  PackSet::Packs packs;
  for (auto& [age, pack] : by_age) packs.push_back(std::move(pack));
  packs_ = std::make_shared<const PackSet>(std::move(packs));
  return packs_;
}

}  // namespace fossick
