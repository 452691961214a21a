#include "worktree/snapshot.hpp"

#include "base/digest.hpp"
#include "worktree/submodule_state.hpp"

namespace fossick {
namespace {

std::vector<Conflict> conflicts_in(const StagedFiles& files) {
  std::vector<Conflict> conflicts;
  for (const StagedEntry& entry : files.entries()) {
    if (entry.stage == 0) continue;
    if (conflicts.empty() || conflicts.back().path != entry.path)
      conflicts.push_back({std::string(entry.path)});
    conflicts.back().sides.at(entry.stage - 1) = entry.entry();
  }
  return conflicts;
}

template <class Item>
const Item* find_by_path(const std::vector<Item>& items, std::string_view path) {
  const auto found = std::ranges::lower_bound(items, path, {}, &Item::path);
  return found != items.end() && found->path == path ? &*found : nullptr;
}

}  // namespace

Snapshot::Snapshot(const Repository& repository, Settings settings, const StagedFiles& files)
    : repository_(repository),
      settings_(std::move(settings)),
      staged_(commit_of(make_staged_tree(objects_, repository.format().hash, files, {}))),
      attributes_(repository, staged_.commit, true),
      cleaner_(attributes_, settings_.obeys_attributes),
      conflicts_(conflicts_in(files)) {}

Result<std::shared_ptr<const Snapshot>> Snapshot::take(const Repository& repository,
                                                       ObjectReader& reader, Settings settings) {
  const std::unique_ptr<StagedFiles> files = TRY(StagedFiles::read(repository, reader));
  auto made = std::make_shared<Snapshot>(repository, std::move(settings), *files);
  reader.use_overlay(made);
  TRY(made->settings_.extent == Extent::kStaged ? files->verify(reader.hash())
                                                : made->scan(reader, *files));
  if (made->settings_.extent == Extent::kUntracked) TRY(made->add_untracked(reader));
  for (const auto* list : {&made->scan_.changed, &made->added_}) {
    for (const WorkFile& file : *list) {
      if (file.entry.is_blob() && file.entry.id != file.staged.id)
        made->blobs_.emplace(file.entry.id, &file);
    }
  }
  made->work_tree_ = made->commit_of(made->work_tree_.tree);
  return std::shared_ptr<const Snapshot>(std::move(made));
}

Status Snapshot::scan(ObjectReader& reader, const StagedFiles& files) {
  const CheckoutSettings& checkout = *TRY(attributes_.settings());
  const Submodules submodules(repository_, checkout.config, settings_);
  const auto look_into = [&](ObjectReader& own, WorkFile& file) {
    return submodules.look_into(own, file);
  };
  scan_ = TRY(WorkTreeScan::run(
      reader, repository_.layout().work_tree.value(), files, checkout, cleaner_,
      {settings_.paths,
       settings_.extent == Extent::kUntracked ? UntrackedSearch::Settings{.lists_each_file = true}
                                              : settings_.untracked,
       settings_.extent != Extent::kStatus, settings_.verified_files, look_into,
       settings_.extent != Extent::kOthers}));

  std::vector<std::pair<uint32_t, Entry>> current;
  std::vector<std::pair<uint32_t, Entry>> only_intended;
  for (const WorkFile& file : scan_.changed) {
    current.emplace_back(file.number, file.entry);
    if ((!file.entry.exists() || file.stamp.kind == FileKind::kAbsent) &&
        files.entries()[file.number].has(StagedEntry::kIntendedToAdd))
      only_intended.emplace_back(file.number, file.staged);
  }
  if (!current.empty()) work_tree_.tree = make_staged_tree(objects_, reader.hash(), files, current);
  if (!only_intended.empty())
    base_of_work_tree_ = make_staged_tree(objects_, reader.hash(), files, only_intended);
  return {};
}

Status Snapshot::add_untracked(ObjectReader& reader) {
  added_.resize(scan_.untracked.size());
  TRY(reader.for_each(added_.size(), 8, [this](ObjectReader& own, size_t i) -> Status {
    FolderOpener folders(repository_.layout().work_tree.value());
    WorkFile& file = added_[i];
    file.path = scan_.untracked[i].path;
    if (!file.path.ends_with('/')) file.stamp = TRY(folders.stamp(file.path));
    if (file.stamp.kind != FileKind::kFile && file.stamp.kind != FileKind::kLink) return {};
    const FileCleaner::Blob blob = TRY(cleaner_.clean(own, folders, file));
    file.entry = {file.stamp.is_executable ? Mode::kExecutable : Mode::kFile, blob.id};
    if (file.stamp.kind == FileKind::kLink) file.entry.mode = Mode::kSymlink;
    file.needs_filter = blob.needs_filter;
    return {};
  }));
  std::erase_if(added_, [](const WorkFile& file) { return !file.entry.exists(); });
  std::vector<std::pair<std::string_view, Entry>> files;
  files.reserve(added_.size());
  for (const WorkFile& file : added_) files.emplace_back(file.path, file.entry);
  if (!files.empty())
    work_tree_.tree = TRY(make_tree_with(objects_, reader, work_tree_.tree, files));
  return {};
}

// It is dated after any real commit, and is equal to none.
Snapshot::Made Snapshot::commit_of(const ObjectId& tree) {
  constexpr std::string_view kNobody = " <> 253402300799 +0000\n";
  std::string text = concat("tree ", tree.hex(), '\n');
  if (!settings_.head.empty()) append(text, "parent ", settings_.head.hex(), '\n');
  for (const ObjectId& id : settings_.merged) append(text, "parent ", id.hex(), '\n');
  append(text, "author", kNobody, "committer", kNobody, "\nUncommitted\n");
  return {tree, make_object(objects_, tree.kind(), ObjectType::kCommit, text)};
}

const WorkFile* Snapshot::find_changed(std::string_view path) const {
  const WorkFile* tracked = find_by_path(scan_.changed, path);
  return tracked != nullptr ? tracked : find_by_path(added_, path);
}

const Conflict* Snapshot::find_conflict(std::string_view path) const {
  return find_by_path(conflicts_, path);
}

std::string Snapshot::fingerprint() const {
  std::string facts =
      concat(staged_.commit.raw(), work_tree_.commit.raw(), base_of_work_tree_.raw());
  for (const auto& [path, is_ignored] : scan_.untracked)
    append(facts, path, '\0', is_ignored ? '!' : '?');
  for (const WorkFile& file : scan_.changed) {
    for (const bool fact :
         {file.has_changes_within, file.has_untracked_within, file.stamp.is_executable})
      facts += fact ? '1' : '0';
  }
  for (const auto& [path, sides] : conflicts_) {
    for (const Entry& side : sides) append(facts, path, '\0', side.id.hex());
  }
  return digest(HashKind::kSha256, {facts}).hex();
}

std::optional<Result<Object>> Snapshot::read(ObjectReader& reader, const ObjectId& id,
                                             size_t max_bytes) const {
  if (const auto made = objects_.find(id); made != objects_.end()) return made->second;
  const auto known = blobs_.find(id);
  if (known == blobs_.end()) return std::nullopt;
  return [&, &file = *known->second]() -> Result<Object> {
    if (file.needs_filter) return Error(ErrorKind::kFiltered, "it needs a filter, and none is run");
    if (file.stamp.kind == FileKind::kSpecial)
      return Error(ErrorKind::kIo, "it is no regular file");
    FolderOpener folders(repository_.layout().work_tree.value());
    const FileCleaner::Blob blob = TRY(cleaner_.clean(reader, folders, file));
    if (blob.id != id) return Error(ErrorKind::kChanged, "it changed while it was read");
    if (!blob.content || blob.content->size() > max_bytes)
      return Error(ErrorKind::kObjectTooLarge, "it has ", file.stamp.size,
                   " bytes, and the bound is ",
                   std::min(max_bytes, reader.store().object_max_bytes()));
    return Object{ObjectType::kBlob, SharedBytes::copy_of(*blob.content)};
  }();
}

}  // namespace fossick
