#include "index/index_folder.hpp"

#include <ranges>

#include "base/platform/system.hpp"
#include "index/new_commits.hpp"
#include "index/segment_writer.hpp"

namespace fossick {
namespace {

std::string cache_folder() {
  if (const auto named = environment_variable("XDG_CACHE_HOME"); named && named->starts_with('/'))
    return concat(*named, "/fossick");
  const auto home = environment_variable("HOME");
  return home && home->starts_with('/') ? concat(*home, "/.cache/fossick") : "";
}

// Every segment slows a search, so the small ones are built again as one once there are many.
std::vector<const HistoryIndex::Member*> members_to_replace(
    std::vector<const HistoryIndex::Member*> own) {
  constexpr size_t kManySmall = 6;
  const auto is_usable = [](const HistoryIndex::Member* member) {
    return member->has_usable_changes;
  };
  const auto first_unusable = std::ranges::partition_point(own, is_usable);
  auto first = first_unusable;
  for (size_t commits = 0;
       first != own.begin() && (commits == 0 || first[-1]->segment->commit_count() <= 2 * commits);)
    commits += (*--first)->segment->commit_count();
  own.erase(own.begin(),
            std::cmp_less(first_unusable - first, kManySmall) ? first_unusable : first);
  return own;
}

}  // namespace

IndexFolder::IndexFolder(const std::string& named, const Layout& layout)
    : layout_(layout), path_(named) {
  append_little_endian(key_, quick_hash(layout.common_dir));
  key_ = to_hex(key_);
  if (const std::string cache = named.empty() ? cache_folder() : ""; !cache.empty())
    path_ = concat(cache, '/', key_);
}

Status IndexFolder::create() const {
  if (path_.empty()) return invalid("there is no home folder for the index; name one in indexDir");
  Status status = layout_.check_outside(path_);
  if (status.ok()) status = make_folders(path_);
  return status.ok() ? status : status.error().at("the index folder '", path_, "'");
}

Result<size_t> IndexFolder::update(ObjectReader& reader, const Update& update) const {
  size_t added = 0;
  TRY(TRY(WritableFile::open_in_folder(path_, "lock")).while_locked([&]() -> Status {
    added = TRY(update_alone(reader, update));
    return {};
  }));
  return added;
}

Result<size_t> IndexFolder::update_alone(ObjectReader& reader, const Update& update) const {
  for (const std::string& name : TRY(list_directory(open_for_reading(path_)))) {
    if (is_own(name) && name.ends_with(kPartialFileEnding) &&
        name.contains(index_format::kFileEnding))
      std::ignore = remove_file(concat(path_, '/', name));
  }
  auto index = HistoryIndex::open(path_, update.repository, SIZE_MAX);
  for (const HistoryIndex::Member& member : index->members())
    std::ignore = update.verifies && member.segment->file().is_intact();
  index = index->without_damage();
  std::vector<const HistoryIndex::Member*> own;
  for (const HistoryIndex::Member& member : index->members()) {
    if (is_own(member.file_name)) own.push_back(&member);
  }
  const std::vector<const HistoryIndex::Member*> replaced = members_to_replace(std::move(own));

  // A clone may have been deepened since, so parents that were unknown then are tried again.
  std::vector<ObjectId> tips = update.tips;
  tips.append_range(index->unknown_parents());
  for (const HistoryIndex::Member* member : replaced) {
    for (uint32_t number = 0; number < member->segment->commit_count(); ++number)
      tips.push_back(member->segment->id(number));
  }
  const std::vector<ObjectId> commits = TRY(find_new_commits(reader, tips, [&](const ObjectId& id) {
    const IndexedCommit known = index->find(id);
    return update.shallow_cuts.contains(id) ||
           (index->knows_changes_of(known) &&
            !std::ranges::contains(replaced, &index->members()[known.segment]));
  }));
  TRY(write_segments(reader, update, commits));
  for (const HistoryIndex::Member* member : replaced)
    std::ignore = remove_file(concat(path_, '/', member->file_name));
  for (const auto& [name, reason] : index->ignored()) {
    if (is_own(name) && reason.kind() == ErrorKind::kCorrupt)
      std::ignore = remove_file(concat(path_, '/', name));
  }
  return commits.size();
}

Status IndexFolder::write_segments(ObjectReader& reader, const Update& update,
                                   std::span<const ObjectId> commits) const {
  constexpr size_t kCommitsPerRound = 1024;
  constexpr size_t kMaxSegmentMemory = 128 * kMiB;
  SegmentWriter writer;
  for (size_t done = 0; done < commits.size();) {
    update.report({done, commits.size()});
    const std::span<const ObjectId> round =
        commits.subspan(done, std::min(kCommitsPerRound, commits.size() - done));
    std::vector<CommitDigest> digests(round.size());
    // Neighbouring commits share their blobs, so each thread takes a run of them.
    TRY(reader.for_each(round.size(), std::clamp<size_t>(round.size() / 16, 1, 32),
                        [&](ObjectReader& own, size_t i) -> Status {
                          digests[i] = TRY(CommitDigest::read(own, round[i], update.screen));
                          return {};
                        }));
    for (const CommitDigest& digest : digests) writer.add(commits[done++], digest);
    if (done < commits.size() && writer.memory() < kMaxSegmentMemory) continue;
    const std::string file =
        std::exchange(writer, {}).finish(reader.hash(), pack_names_of(reader.store()));
    const Status written = write_new_file(
        concat(path_, '/', key_, '-', to_hex(random_bytes(8)), index_format::kFileEnding), file);
    if (!written.ok()) return written.error().at("the index cannot be written");
  }
  return {};
}

Result<size_t> IndexFolder::remove() const {
  size_t removed = 0;
  for (const std::string& name : TRY(list_directory(open_for_reading(path_)))) {
    if (!is_own(name)) continue;
    TRY(remove_file(concat(path_, '/', name)));
    ++removed;
  }
  return removed;
}

}  // namespace fossick
