#include "blame/file_versions.hpp"

namespace fossick {

FileVersions::Track::Track(const std::shared_ptr<CommitTable>& table, std::string name,
                           uint32_t serial)
    : path(std::move(name)),
      number(serial),
      log({.table = table,
           .filter = std::make_shared<PathFilter>(*table, PathSet({&path, 1})),
           .for_blame = true}) {}

FileVersions::Track& FileVersions::track_of(const std::string& path) {
  return tracks_.try_emplace(path, table_, path, static_cast<uint32_t>(tracks_.size()))
      .first->second;
}

const Segment* FileVersions::stored_in(const Commit& commit) const {
  return diffs_.rules().whitespace == Whitespace::kSignificant
             ? table_->segment_with_changes(commit)
             : nullptr;
}

// Most lines go to a merge's first parent, so a
// side branch is walked only once lines reach it.
void FileVersions::look_ahead(ObjectReader& reader, const Version& version) {
  Track& track = *version.track;
  if (stored_in(*version.commit) != nullptr) return;
  if (!track.log.finished() && track.log.next().date() < version.commit->date()) return;
  track.log.include(*version.commit);
  if (track.log.finished()) return;
  if (track.log_failed || !track.log.work_ahead(reader)) {
    track.log_failed = true;
    return;
  }

  std::vector<BlobPair> pairs;
  for (const Commit* commit : track.log.listed().subspan(track.versions_prepared)) {
    if (commit->parents().empty()) continue;
    const Result<Entry> after = track.filter().entry_in(reader, *commit);
    const Result<Entry> before = track.filter().entry_in(reader, *commit->parents().front());
    if (before.ok() && after.ok() && before->is_regular() && after->is_regular()) {
      pairs.push_back({before->id, after->id});
    }
  }
  track.versions_prepared = track.log.listed().size();
  reader.speculate(
      [&](ObjectReader& speculative) { return diffs_.prepare(speculative, std::move(pairs)); });
}

Result<FileVersions::Version> FileVersions::in_parent(ObjectReader& reader, const Version& version,
                                                      size_t parent) {
  const Commit& older = *version.commit->parents()[parent];
  PathFilter& filter = version.track->filter();
  TRY(table_->load(reader, older));
  const bool same = TRY(filter.is_same(reader, *version.commit, parent));
  return Version{&older, version.track, same ? version.file : TRY(filter.entry_in(reader, older))};
}

Result<std::optional<FileVersions::Version>> FileVersions::find_renamed(ObjectReader& reader,
                                                                        const Version& version,
                                                                        const Commit& parent) {
  const std::optional<RenameSource> source = TRY(rename_sources_.find(
      reader, {parent.tree(), version.commit->tree()}, {version.track->path, version.file}));
  if (!source) return std::nullopt;
  return Version{&parent, &track_of(source->path), source->entry};
}

Result<std::span<const Edit>> FileVersions::edits(ObjectReader& reader, const Version& older,
                                                  const Version& newer) {
  if (const Segment* segment = stored_in(*newer.commit)) {
    stored_edits_ = segment->edits(newer.commit->indexed().number, newer.track->path, older.file.id,
                                   diffs_.rules().heeds_indents);
    if (stored_edits_) return std::span<const Edit>(*stored_edits_);
  }
  return diffs_.get(reader, {older.file.id, newer.file.id});
}

size_t FileVersions::memory() const {
  size_t bytes = diffs_.memory();
  for (const auto& [path, track] : tracks_) bytes += track.log.memory();
  return bytes;
}

}  // namespace fossick
