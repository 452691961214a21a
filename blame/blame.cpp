#include "blame/blame.hpp"

namespace fossick {

Blame::Track::Track(const std::shared_ptr<CommitTable>& table, std::string name, uint32_t serial)
    : path(std::move(name)),
      number(serial),
      log({.table = table,
           .filter = std::make_shared<PathFilter>(*table, PathSet({&path, 1})),
           .for_blame = true}) {}

Blame::Blame(std::shared_ptr<CommitTable> table, const Target& target, Whitespace whitespace)
    : table_(std::move(table)),
      lines_(target.lines),
      attributions_(lines_.size()),
      diffs_(whitespace) {
  add_suspect({&target.commit, &track_of(target.path), target.file},
              {{lines_.begin, lines_.begin, lines_.size()}});
}

Blame::Track& Blame::track_of(const std::string& path) {
  return tracks_.try_emplace(path, table_, path, static_cast<uint32_t>(tracks_.size()))
      .first->second;
}

void Blame::add_suspect(const Version& version, std::vector<LineRun> runs) {
  if (runs.empty()) return;
  std::vector<LineRun>& held = suspects_[version];
  if (held.size() < runs.size()) std::swap(held, runs);
  held.insert(held.end(), runs.begin(), runs.end());
}

Result<Attribution> Blame::attribute(ObjectReader& reader, uint32_t line) {
  const Attribution& attribution = attributions_[line - lines_.begin];
  if (attribution.commit == nullptr) TRY(report_unreadable(line));
  while (attribution.commit == nullptr) {
    auto suspect = suspects_.extract(suspects_.begin());
    skip_unchanged(reader, suspect.key());
    look_ahead(reader, suspect.key());
    const Status status = examine(reader, suspect.key(), suspect.mapped());
    if (!status.ok() && status.error().is_interruption()) {
      suspects_.insert(std::move(suspect));
      return status.error();
    }
    if (!status.ok()) {
      unreadable_.push_back({suspect.key(), std::move(suspect.mapped()), status.error()});
      TRY(report_unreadable(line));
    }
    TRY(reader.deadline().check());
  }
  return attribution;
}

// Fails if an unreadable suspect holds `line`, and queues that suspect again: the missing object
// may have been fetched by the next call.
Status Blame::report_unreadable(uint32_t line) {
  const auto holder = std::ranges::find_if(unreadable_, [line](const Unreadable& suspect) {
    return std::ranges::any_of(suspect.runs,
                               [line](LineRun run) { return run.holds_target(line); });
  });
  if (holder == unreadable_.end()) return {};
  Error error = holder->error;
  add_suspect(holder->version, std::move(holder->runs));
  unreadable_.erase(holder);
  return error;
}

const Segment* Blame::stored_in(const Commit& commit) const {
  return diffs_.whitespace() == Whitespace::kSignificant ? table_->segment_with_changes(commit)
                                                         : nullptr;
}

// Goes on to first parents with the same file, while the index tells that and no other suspect is
// due. This is examine() without its bookkeeping, which would take most of the time.
void Blame::skip_unchanged(ObjectReader& reader, Version& version) {
  constexpr size_t kMaxSteps = 4096;
  const uint64_t due = suspects_.empty() ? 0 : suspects_.begin()->first.commit->date();
  for (size_t step = 0; step < kMaxSteps; ++step) {
    const Commit& commit = *version.commit;
    if (commit.parents().empty() || !commit.parents().front()->indexed()) return;
    const Commit& parent = *commit.parents().front();
    if (!table_->load(reader, parent).ok() || parent.date() <= due) return;
    const Result<bool> same = version.track->filter().is_same(reader, commit, 0);
    if (!same.ok() || !*same) return;
    version.commit = &parent;
  }
}

// Precomputes the diffs of the next older versions. Most lines go to a merge's first parent, so a
// side branch is walked only once lines reach it.
void Blame::look_ahead(ObjectReader& reader, const Version& version) {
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

// The file's version in each parent that has one, in order. If one is identical, only that one.
Result<std::vector<Blame::Version>> Blame::find_sources(ObjectReader& reader,
                                                        const Version& version) {
  const Commit& commit = *version.commit;
  PathFilter& filter = version.track->filter();
  std::vector<Version> sources;
  for (const Commit* parent : commit.parents()) {
    TRY(table_->load(reader, *parent));
    const bool same = TRY(filter.is_same(reader, commit, sources.size()));
    sources.push_back(
        {parent, version.track, same ? version.file : TRY(filter.entry_in(reader, *parent))});
    const Entry& file = sources.back().file;
    if (file.is_regular() && file.id == version.file.id) {
      sources.erase(sources.begin(), sources.end() - 1);
      return sources;
    }
  }
  for (Version& source : sources) {
    if (source.file.exists() && !source.file.is_folder()) continue;
    const std::optional<RenameSource> renamed = TRY(rename_sources_.find(
        reader, {source.commit->tree(), commit.tree()}, {version.track->path, version.file}));
    if (!renamed) continue;
    source = {source.commit, &track_of(renamed->path), renamed->entry};
    if (source.file.id == version.file.id) return std::vector{source};
  }
  std::erase_if(sources, [](const Version& source) { return !source.file.is_regular(); });
  return sources;
}

// On failure, `runs` keeps the lines that no earlier parent has taken.
Status Blame::examine(ObjectReader& reader, const Version& version, std::vector<LineRun>& runs) {
  highest_index_ = std::max(highest_index_, version.commit->index());
  if (version.depth > highest_index_) return own_ancestor(*version.commit);
  std::vector<Version> sources = TRY(find_sources(reader, version));
  for (Version& source : sources) {
    source.depth = version.depth + 1;
    if (source.file.id == version.file.id) {
      add_suspect(source, std::exchange(runs, {}));
    } else if (!runs.empty()) {
      const Segment* segment = stored_in(*version.commit);
      const auto stored = segment == nullptr ? std::nullopt
                                             : segment->edits(version.commit->indexed().number,
                                                              version.track->path, source.file.id);
      add_suspect(
          source,
          take_unchanged(
              runs, stored ? *stored : TRY(diffs_.get(reader, {source.file.id, version.file.id}))));
    }
  }
  const std::string* previous_path = sources.empty() ? nullptr : &sources.front().track->path;
  for (const LineRun& run : runs) {
    for (uint32_t i = 0; i < run.size; ++i) {
      attributions_[run.target + i - lines_.begin] = {version.commit, &version.track->path,
                                                      previous_path, run.source + i};
    }
  }
  return {};
}

size_t Blame::memory() const {
  size_t bytes = vector_memory(attributions_) + diffs_.memory();
  for (const auto& [path, track] : tracks_) bytes += track.log.memory();
  return bytes;
}

}  // namespace fossick
