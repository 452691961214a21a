#include "index/history_index.hpp"

namespace fossick {
namespace {

// Only a partial clone may lack what its commits lead to. It has what the builder read if it has
// the builder's packs.
bool has_objects_of(const Segment& segment, const Repository& repository) {
  if (!repository.is_partial_clone()) return true;
  const std::string own = pack_names_of(repository.objects());
  const std::vector<std::string_view> needed =
      split(segment.file().whole(index_format::kPackNames), '\n');
  return !needed.empty() &&
         std::ranges::all_of(needed, [&own](std::string_view name) { return own.contains(name); });
}

}  // namespace

std::string pack_names_of(const ObjectStore& store) {
  std::string names;
  for (const auto& pack : store.packs()->packs())
    append(names, base_name(pack->name().label), '\n');
  return names;
}

std::shared_ptr<const HistoryIndex> HistoryIndex::open(const std::string& folder,
                                                       const Repository& repository,
                                                       size_t max_bytes) {
  auto index = std::make_shared<HistoryIndex>();
  const auto names = list_directory(open_for_reading(folder));
  for (const std::string& name : names.ok() ? *names : std::span<const std::string>()) {
    if (!name.ends_with(index_format::kFileEnding)) continue;
    Result<FileBytes> bytes = FileBytes::open(concat(folder, '/', name));
    auto segment =
        bytes.ok() ? Segment::open(bytes.take(), repository.format().hash) : bytes.error();
    try {
      if (segment.ok())
        index->members_.emplace_back(
            name, *segment,
            max_bytes >= index_format::kMaxIndexedBytes && has_objects_of(**segment, repository));
    } catch (const IndexDamaged& damage) {
      segment = corrupt(damage.what());
    }
    if (!segment.ok()) index->ignored_.emplace_back(name, segment.error());
  }
  std::ranges::stable_sort(index->members_, std::greater(), [](const Member& member) {
    return std::pair(member.has_usable_changes, member.segment->commit_count());
  });
  return index;
}

std::shared_ptr<const HistoryIndex> HistoryIndex::without_damage() const {
  auto index = std::make_shared<HistoryIndex>();
  index->ignored_ = ignored_;
  for (const Member& member : members_) {
    if (member.segment->file().is_damaged()) {
      index->ignored_.emplace_back(member.file_name, corrupt("a block is damaged"));
    } else {
      index->members_.push_back(member);
    }
  }
  return index;
}

IndexedCommit HistoryIndex::find(const ObjectId& id) const {
  for (uint32_t i = 0; i < members_.size(); ++i) {
    if (const std::optional<uint32_t> number = members_[i].segment->find(id)) return {i, *number};
  }
  return {};
}

std::vector<ObjectId> HistoryIndex::unknown_parents() const {
  std::vector<ObjectId> ids;
  for (const Member& member : members_) {
    const Segment& each = *member.segment;
    for (uint32_t foreign = each.commit_count(); foreign < each.id_count(); ++foreign) {
      if (!find(each.id(foreign))) ids.push_back(each.id(foreign));
    }
  }
  return ids;
}

}  // namespace fossick
