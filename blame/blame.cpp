#include "blame/blame.hpp"

#include "blame/alike_lines.hpp"

namespace fossick {

Blame::Blame(std::shared_ptr<CommitTable> table, const Target& target, Settings settings)
    : settings_(std::move(settings)),
      lines_(target.lines),
      target_blob_(target.file.id),
      attributions_(lines_.size()),
      versions_(std::move(table), {settings_.whitespace}) {
  add_suspect({{&target.commit, &versions_.track_of(target.path), target.file}},
              {{lines_.begin, lines_.begin, lines_.size()}});
}

void Blame::add_suspect(Suspect suspect, std::vector<LineRun> runs) {
  if (runs.empty()) return;
  suspect.commit = suspect.track->filter().skip_unchanged(versions_.table(), suspect.commit);
  std::vector<LineRun>& held = suspects_[suspect];
  if (held.size() < runs.size()) std::swap(held, runs);
  held.insert(held.end(), runs.begin(), runs.end());
}

Result<Attribution> Blame::attribute(ObjectReader& reader, uint32_t line) {
  const Attribution& attribution = attributions_[line - lines_.begin];
  if (attribution.commit == nullptr) TRY(report_unreadable(line));
  while (attribution.commit == nullptr) {
    if (!interrupted_) {
      auto next = suspects_.extract(suspects_.begin());
      interrupted_.emplace(next.key(), std::move(next.mapped()));
    }
    versions_.look_ahead(reader, interrupted_->suspect);
    const Status status = examine(reader, *interrupted_);
    if (!status.ok() && status.error().is_interruption()) return status.error();
    if (!status.ok()) unreadable_.emplace_back(std::move(*interrupted_)).failure = status.error();
    interrupted_.reset();
    if (!status.ok()) TRY(report_unreadable(line));
    TRY(reader.deadline().check());
  }
  return attribution;
}

// Fails if an unreadable suspect holds `line`, and queues that suspect again: the missing object
// may have been fetched by the next call.
Status Blame::report_unreadable(uint32_t line) {
  const auto holder = std::ranges::find_if(unreadable_, [line](const Examination& each) {
    return std::ranges::any_of(each.runs, [line](LineRun run) { return run.holds_target(line); });
  });
  if (holder == unreadable_.end()) return {};
  Error error = holder->failure.value();
  add_suspect(holder->suspect, std::move(holder->runs));
  unreadable_.erase(holder);
  return error;
}

// The file's version in each parent. It is absent where a parent has none, or an earlier one's. If
// one is identical, only that one.
Result<std::vector<Blame::Version>> Blame::find_sources(ObjectReader& reader,
                                                        const Version& version) {
  std::vector<Version> sources;
  for (size_t parent = 0; parent < version.commit->parents().size(); ++parent) {
    const Version source = TRY(versions_.in_parent(reader, version, parent));
    if (source.file.is_regular() && source.file.id == version.file.id) return std::vector{source};
    sources.push_back(source);
  }
  for (auto source = sources.begin(); source != sources.end(); ++source) {
    if (!source->file.exists() || source->file.is_folder()) {
      *source = TRY(versions_.find_renamed(reader, version, *source->commit)).value_or(*source);
      if (source->file.id == version.file.id) return std::vector{*source};
    }
    const auto is_same = [source](const Version& each) { return each.file.id == source->file.id; };
    if (!source->file.is_regular() || std::any_of(sources.begin(), source, is_same))
      source->file = {};
  }
  return sources;
}

Status Blame::pass_on_copies(ObjectReader& reader, Examination& at, Way way,
                             const Version& source) {
  if (!target_text_) target_text_.emplace(TRY(reader.read(target_blob_, ObjectType::kBlob)));
  const std::string own_path = source.file.exists() ? source.track->path : "";
  if (!at.search) {
    at.search = std::make_unique<CopySearch>(*target_text_, at.runs, settings_.whitespace,
                                             settings_.barred);
    way == Way::kMoved
        ? at.search->look_in({own_path, source.file})
        : at.search->look_in_changes({source.commit->tree(), at.suspect.commit->tree()}, own_path);
  }
  TRY(at.search->run(reader));
  for (const auto& [file, run] : at.search->found())
    add_suspect({{source.commit, &versions_.track_of(file.path), file.entry}, at.suspect.depth + 1},
                {run});
  at.runs = at.search->rest();
  at.search.reset();
  return {};
}

Status Blame::pass_on(ObjectReader& reader, Examination& at, Way way, const Version& source) {
  if (way == Way::kCopied)
    return settings_.finds_copies ? pass_on_copies(reader, at, way, source) : Status();
  if (!source.file.exists()) return {};
  if (way == Way::kMoved)
    return settings_.finds_moves || settings_.finds_copies ? pass_on_copies(reader, at, way, source)
                                                           : Status();
  const Suspect older{source, at.suspect.depth + 1};
  if (source.file.id == at.suspect.file.id) {
    add_suspect(older, std::exchange(at.runs, {}));
  } else if (way == Way::kUnchanged) {
    add_suspect(older, take_unchanged(at.runs, TRY(versions_.edits(reader, source, at.suspect))));
  } else if (!settings_.ignored.empty() && settings_.ignored.contains(at.suspect.commit->id())) {
    const SharedBytes before = TRY(reader.read(source.file.id, ObjectType::kBlob));
    const SharedBytes after = TRY(reader.read(at.suspect.file.id, ObjectType::kBlob));
    add_suspect(older, TRY(take_alike(at.runs, Lines(before.view()), Lines(after.view()),
                                      TRY(versions_.edits(reader, source, at.suspect)),
                                      reader.deadline())));
  }
  return {};
}

// On failure, the examination keeps the lines that have not been passed on.
Status Blame::examine(ObjectReader& reader, Examination& at) {
  constexpr std::array kWays = {Way::kUnchanged, Way::kAlike, Way::kMoved, Way::kCopied};
  highest_index_ = std::max(highest_index_, at.suspect.commit->index());
  if (at.suspect.depth > highest_index_) return own_ancestor(*at.suspect.commit);
  const std::vector<Version> sources = TRY(find_sources(reader, at.suspect));
  for (; !at.runs.empty() && at.passes < kWays.size() * sources.size(); ++at.passes)
    TRY(pass_on(reader, at, kWays.at(at.passes / sources.size()),
                sources[at.passes % sources.size()]));

  Attribution attribution{at.suspect.commit, &at.suspect.track->path};
  if (const auto previous = std::ranges::find_if(sources, &Entry::exists, &Version::file);
      previous != sources.end()) {
    attribution.previous = previous->commit;
    attribution.previous_path = &previous->track->path;
  }
  for (const LineRun& run : at.runs) {
    for (uint32_t i = 0; i < run.size; ++i) {
      attribution.line = run.source + i;
      attributions_[run.target + i - lines_.begin] = attribution;
    }
  }
  return {};
}

size_t Blame::memory() const {
  return vector_memory(attributions_) + versions_.memory() +
         (target_text_ ? target_text_->memory() : 0);
}

}  // namespace fossick
