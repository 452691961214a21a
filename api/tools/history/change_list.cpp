#include "api/tools/history/change_list.hpp"

#include <ranges>

#include "diffcore/combined_patch.hpp"
#include "diffcore/content.hpp"

namespace fossick {
namespace {

Result<LineCounts> count_lines(std::string_view before, std::string_view after,
                               const PatchOptions& options, const DiffEffort& effort) {
  if (options.is_binary.value_or(looks_binary(before) || looks_binary(after))) return LineCounts();
  uint64_t added = 0;
  uint64_t removed = 0;
  for (const Edit& edit : TRY(edits_of_patch(Lines(before), Lines(after), options, effort))) {
    added += edit.after.size();
    removed += edit.before.size();
  }
  return LineCounts{added, removed};
}

Whitespace whitespace_of(const ChangeStyle& style) {
  if (style.whitespace.empty()) return Whitespace::kSignificant;
  if (style.whitespace == "all") return Whitespace::kIgnored;
  return style.whitespace == "amount" ? Whitespace::kAmountIgnored : Whitespace::kIgnoredAtEnd;
}

}  // namespace

ServedText status_of(const FileChange& change) {
  if (!change.old_path.empty()) return change.is_copy ? ServedText("copied") : "renamed";
  if (!change.before.exists()) return "added";
  if (!change.after.exists()) return "deleted";
  if (changes_type(change.before, change.after)) return "typechanged";
  return "modified";
}

ChangeList::ChangeList(const Screen& screen, const Limits& limits, const TreePair& trees,
                       Settings settings)
    : screen_(screen),
      max_file_bytes_(limits.output_max_bytes),
      settings_(std::move(settings)),
      paths_(screen_.select(settings_.paths, settings_.are_pathspecs)),
      tree_diff_(trees, paths_, limits.output_max_bytes),
      files_([this](ObjectReader& reader, size_t index) {
        return render(reader, changes_[index], settings_.sets_slow_files_apart);
      }) {}

ChangeList::ChangeList(const Screen& screen, const Limits& limits, std::vector<FileChange> changes,
                       Settings settings)
    : ChangeList(screen, limits, TreePair(), std::move(settings)) {
  changes_ = std::move(changes);
  for (FileChange& change : changes_) change.lines.reset();
  files_.resize(changes_.size());
  is_prepared_ = true;
}

Result<std::unique_ptr<ChangeList>> ChangeList::of_commit(ObjectReader& reader,
                                                          ScopedCommits& commits,
                                                          const Screen& screen,
                                                          const Limits& limits,
                                                          const Commit& commit, Settings settings) {
  const Segment* segment = commits.table()->segment_with_changes(commit);
  const std::optional<Range> places =
      segment == nullptr ? std::nullopt : segment->places_of(commit.indexed().number);
  auto list = std::make_unique<ChangeList>(
      screen, limits, places ? TreePair() : TRY(commits.table()->trees_of(reader, commit)),
      std::move(settings));
  const HashSet<std::string>* doubtful =
      places ? commits.paths_that_may_hold(screen.secrets()) : nullptr;
  for (uint32_t place = places.value_or(Range()).begin; place < places.value_or(Range()).end;
       ++place) {
    FileChange change = segment->expand(segment->change_at(place));
    for (Entry* side : {&change.before, &change.after}) {
      if (!side->exists() || list->paths_.visits(change.path, side->mode)) continue;
      *side = {};
      change.lines.reset();
    }
    if (doubtful == nullptr || doubtful->contains(change.path)) change.lines.reset();
    if (change.before != change.after) list->add(std::move(change));
  }
  return list;
}

void ChangeList::add(FileChange change) {
  if (!change.path.starts_with(settings_.style.relative_to)) return;
  if (const RenameSource* source = settings_.source; source != nullptr && !change.before.exists())
    change = {{change.path, source->entry, change.after},
              source->path,
              source->similarity_percent,
              std::nullopt,
              source->is_copy};
  if (screen_.excludes(change.path) || paths_.hides(change.path)) {
    ++excluded_count_;
    return;
  }
  path_bytes_ += change.path.size();
  changes_.push_back(std::move(change));
}

Status ChangeList::prepare(ObjectReader& reader) {
  if (is_prepared_) return {};
  TRY(tree_diff_.finish(reader,
                        [this](std::string_view path, const Entry& before, const Entry& after) {
                          if (settings_.work.conflict_at(path) == nullptr)
                            add({{std::string(path), before, after}});
                          return true;
                        }));
  if (settings_.renames) {
    if (!pairing_) {
      pairing_.emplace(
          changes_,
          [this](std::string_view path) {
            return screen_.holds_secret(path) || screen_.hides_content(path);
          },
          static_cast<uint32_t>(settings_.style.rename_score.value_or(kUsualLeastScore)));
    }
    TRY(pairing_->run(reader));
    skipped_renames_ = pairing_->was_cut_short();
    pairing_.reset();
  }
  if (const std::vector<FileChange> more = settings_.work.further(changes_); !more.empty()) {
    for (const FileChange& change : more) {
      if (paths_.visits(change.path, Mode::kFile)) add(change);
    }
    std::ranges::stable_sort(changes_, {}, &Change::path);
  }
  if (settings_.merged) {
    std::erase_if(changes_, [this](const FileChange& change) {
      return !settings_.merged->contains(change.path);
    });
  }
  if (!settings_.statuses.empty()) {
    std::erase_if(changes_, [this](const FileChange& change) {
      return !std::ranges::contains(settings_.statuses, *status(change));
    });
  }
  files_.resize(changes_.size());
  is_prepared_ = true;
  return {};
}

// A file that cannot be rendered is left to fill(), which reports it on the right page.
Status ChangeList::render_if_short(ObjectReader& reader) {
  constexpr size_t kMaxFiles = 256;
  if (changes_.size() > kMaxFiles) return {};
  std::vector<Rendered> all;
  size_t bytes = 0;
  for (const FileChange& change : changes_) {
    Result<std::optional<Rendered>> rendered = render(reader, change, true);
    if (!rendered.ok()) return rendered.error().is_interruption() ? rendered.error() : Status();
    std::optional<Rendered>& file = *rendered;
    if (!file) return {};  // Places count changes, so the two lists must agree.
    bytes += file->memory();
    if (file->is_set_apart || bytes > kMiB) return {};
    all.push_back(std::move(*file));
  }
  rendered_ = std::move(all);
  rendered_bytes_ = bytes;
  return {};
}

Result<const ChangeList::Rendered*> ChangeList::seek(ObjectReader& reader, size_t& index) {
  if (!rendered_) return files_.seek(reader, index, changes_.size());
  return index < rendered_->size() ? &(*rendered_)[index] : nullptr;
}

Result<bool> ChangeList::has_any_from(ObjectReader& reader, size_t index) {
  return rendered_ ? index < rendered_->size() : files_.has_any(reader, index, changes_.size());
}

Result<PatchOptions> ChangeList::patch_options(ObjectReader& reader,
                                               const FileChange& change) const {
  const auto context = static_cast<uint32_t>(
      std::min<int64_t>(settings_.context.value_or(HunkStyle().context), INT32_MAX));
  const auto lines = settings_.only_lines.find(change.path);
  std::optional<bool> is_binary;
  if (settings_.attributes && (change.before.is_regular() || change.after.is_regular()))
    is_binary = TRY(settings_.attributes->of(reader, change.path)).is_binary();
  if (settings_.attributes && !change.old_path.empty() && is_binary != true) {
    const std::optional<bool> older =
        TRY(settings_.attributes->of(reader, change.old_path)).is_binary();
    if (older != false) is_binary = older;
  }
  PatchOptions options{
      whitespace_of(settings_.style),
      change.similarity_percent,
      {context, screen_.masked_roots(),
       lines == settings_.only_lines.end() ? std::span<const Range>() : lines->second},
      settings_.style.quotes_all_but_ascii,
      settings_.style.as_text && !settings_.summary ? false : is_binary,
      change.is_copy};
  if (const std::vector<std::string>& prefixes = settings_.style.prefixes; !prefixes.empty()) {
    options.old_prefix = prefixes.front();
    options.new_prefix = prefixes.back();
  }
  options.is_dense = settings_.is_dense;
  return options;
}

// The id of a short credential file would let its content be guessed.
Served<FileDetails> ChangeList::details_of(const FileChange& change) const {
  const auto id_of = [&](const Entry& entry) {
    return screen_.hides_content(change.path) ? ObjectId() : entry.id;
  };
  const WorkFile* work_file = settings_.work.ends_in_work_tree
                                  ? settings_.work.snapshot->find_changed(change.path)
                                  : nullptr;
  auto details = Served<FileDetails>::of(static_cast<uint32_t>(change.before.mode),
                                         static_cast<uint32_t>(change.after.mode),
                                         change.similarity_percent, 0U, 0U, id_of(change.before),
                                         id_of(change.after), work_file != nullptr);
  for (const FileChange& other :
       settings_.merged ? settings_.merged->at(change.path) : std::span<const FileChange>()) {
    details[&FileDetails::merged].push_back(Served<MergedVersion>::of(
        static_cast<uint32_t>(other.before.mode), id_of(other.before), status_of(other)));
  }
  if (const Conflict* conflict = settings_.work.conflict_at(change.path)) {
    details[&FileDetails::has_two_sides] =
        conflict->sides[1].exists() && conflict->sides[2].exists();
    details[&FileDetails::work_tree_mode] =
        static_cast<uint32_t>(work_file != nullptr ? work_file->entry.mode : Mode::kAbsent);
  }
  return details;
}

Result<std::optional<ChangeList::Rendered>> ChangeList::render(ObjectReader& reader,
                                                               const FileChange& change,
                                                               bool may_set_apart) {
  constexpr uint64_t kQuickSteps = 8 * kMiB;  // About 30 ms.
  Rendered rendered{Served<DiffFile>::of(screen_.text(change.path))};
  Served<DiffFile>& file = rendered.file;
  if (!change.old_path.empty()) file[&DiffFile::old_path] = screen_.text(change.old_path);
  if (settings_.summary || settings_.style.details) file[&DiffFile::status] = status(change);
  if (settings_.style.details) file[&DiffFile::details] = details_of(change);
  const Result<bool> differs =
      add_content(reader, change, may_set_apart ? kQuickSteps : UINT64_MAX, rendered);
  if (differs.ok()) {
    if (!*differs && !file->details) return std::nullopt;
    if (!*differs) file[&DiffFile::details].present()[&FileDetails::only_whitespace] = true;
  } else if (differs.error().kind() == ErrorKind::kOutputTooLarge) {
    return Rendered{.is_set_apart = true};
  } else if (differs.error().kind() == ErrorKind::kObjectTooLarge) {
    file[&DiffFile::withheld] = "too-large";
  } else if (differs.error().kind() == ErrorKind::kFiltered) {
    file[&DiffFile::withheld] = "filtered";
  } else if (differs.error().kind() == ErrorKind::kMissing && settings_.tolerates_absent_blobs) {
    file[&DiffFile::counts] = LineCounts();
  } else {
    return differs.error().at("the file ", screen_.quote(change.path));
  }
  if (rendered.patch) file[&DiffFile::patch] = "";
  rendered.json_bytes = json_size(*file) + (rendered.patch ? escaped_size(**rendered.patch) : 0);
  return rendered;
}

Result<std::optional<std::string>> ChangeList::combined_patch_of(
    ObjectReader& reader, const FileVersion& before, const FileVersion& after,
    std::span<const Entry> others, const PatchOptions& options, const DiffEffort& effort) const {
  std::vector<SharedBytes> contents;
  std::vector<FileVersion> parents = {before};
  for (const Entry& other : others) {
    contents.push_back(TRY(read_content(reader, other, max_file_bytes_, Purpose::kServing)));
    if (screen_.withholds(contents.back().view())) return std::nullopt;
    parents.push_back({after.path, other, contents.back().view()});
  }
  return TRY(format_combined_patch(parents, after, !settings_.merged, options, effort));
}

// A conflict in the work tree is compared with both sides if it has both, and otherwise with ours.
Result<std::optional<std::string>> ChangeList::patch_of(ObjectReader& reader,
                                                        const FileVersion& before,
                                                        const FileVersion& after,
                                                        const PatchOptions& options,
                                                        const DiffEffort& effort) const {
  const std::string path = concat(settings_.merged ? "" : settings_.style.relative_to, after.path);
  if (settings_.merged) {
    const std::vector<Entry> others(
        std::from_range, settings_.merged->at(path) | std::views::transform(&Change::before));
    return combined_patch_of(reader, before, after, others, options, effort);
  }
  const Conflict* conflict = settings_.work.conflict_at(path);
  if (conflict == nullptr) return TRY(format_patch(before, after, options, effort));
  const Entry& theirs = conflict->sides[2];
  if (!settings_.work.ends_in_work_tree || !settings_.combines_conflicts ||
      !before.entry.exists() || !theirs.exists())
    return concat(
        "* Unmerged path ", after.path, '\n',
        before.entry == after.entry ? "" : TRY(format_patch(before, after, options, effort)));
  FileVersion result = after;
  if (const WorkFile* file = settings_.work.snapshot->find_changed(path);
      file != nullptr && after.entry.is_regular())  // Here git heeds no core.fileMode.
    result.entry.mode = file->stamp.is_executable ? Mode::kExecutable : Mode::kFile;
  return combined_patch_of(reader, before, result, {&theirs, 1}, options, effort);
}

// Returns false if only ignored whitespace changed.
Result<bool> ChangeList::add_content(ObjectReader& reader, const FileChange& change,
                                     uint64_t max_steps, Rendered& rendered) {
  Served<DiffFile>& file = rendered.file;
  const DiffEffort effort{reader.deadline(), &paused_, max_steps};
  const auto withhold = [&file] {
    file[&DiffFile::withheld] = "credential";
    return true;
  };
  if (settings_.summary && settings_.style.names_only && settings_.style.whitespace.empty() &&
      file->path)
    return true;
  if (!file->path || screen_.hides_content(change.path)) return withhold();
  const PatchOptions options = TRY(patch_options(reader, change));
  const bool has_plain_counts = settings_.summary && !options.is_binary &&
                                settings_.style.whitespace.empty() && settings_.context != 0;
  if (const auto& lines = change.lines;
      lines && has_plain_counts && !(lines->is_binary && file->details)) {
    file[&DiffFile::counts] =
        lines->is_binary ? LineCounts() : LineCounts{lines->added, lines->removed};
    return true;
  }
  SharedBytes before;
  SharedBytes after;
  const bool is_conflict = settings_.work.conflict_at(change.path) != nullptr;
  const bool is_dirty = settings_.work.is_dirty_submodule(change.path);
  if (change.before.id != change.after.id || settings_.summary || is_conflict || is_dirty ||
      settings_.merged || !screen_.secrets().empty()) {
    const Purpose purpose = settings_.summary ? Purpose::kCounting : Purpose::kServing;
    after = TRY(read_content(reader, change.after, max_file_bytes_, purpose));
    before = TRY(read_content(reader, change.before, max_file_bytes_, purpose));
  }
  if (is_dirty) after = SharedBytes::copy_of(concat(trim_end(after.view()), "-dirty\n"));
  if (screen_.withholds(before.view()) || screen_.withholds(after.view())) return withhold();

  if (file->details) {
    file[&DiffFile::details].present()[&FileDetails::old_bytes] = before.size();
    file[&DiffFile::details].present()[&FileDetails::new_bytes] = after.size();
  }
  if (settings_.summary) {
    const LineCounts counts = TRY(count_lines(before.view(), after.view(), options, effort));
    file[&DiffFile::counts] = counts;
    return counts.added != 0 || counts.removed != 0 || change.before.mode != change.after.mode ||
           !change.old_path.empty() || is_conflict;
  }
  const auto shown = [this](std::string_view path) {
    if (!settings_.merged) skip_prefix(path, settings_.style.relative_to);
    return path;
  };
  std::optional<std::string> patch =
      TRY(patch_of(reader,
                   {shown(change.old_path.empty() ? change.path : change.old_path), change.before,
                    before.view()},
                   {shown(change.path), change.after, after.view()}, options, effort));
  std::optional<ServedContent> served = patch ? screen_.content(std::move(*patch)) : std::nullopt;
  if (!served) return withhold();
  file[&DiffFile::lossy] = served->is_lossy;
  return !rendered.patch.emplace(std::move(served->text))->empty();
}

// Returns the offset after the piece.
Answer<size_t> ChangeList::add_piece(Call& call, Files files, const Rendered& whole, size_t offset,
                                     bool is_last) {
  const std::string_view patch = *whole.patch.value();
  Served<DiffFile> file = whole.file;
  file[&DiffFile::piece] = Piece{offset, patch.size(), patch.size()};
  const size_t frame = json_size(*file);
  Failure overflow = call.budget.overflow("a piece of a patch", frame + 6);
  if (!call.budget.add(frame, {.is_last = true})) return overflow;
  const std::string_view piece = call.budget.add_text(patch.substr(offset), {.is_last = is_last});
  if (piece.empty()) return overflow;
  file[&DiffFile::patch] = whole.patch->part(piece);
  file[&DiffFile::piece] = Piece{offset, offset + piece.size(), patch.size()};
  files.push_back(std::move(file));
  return offset + piece.size();
}

// A patch is cut only if it is too long for a page of its own.
Answer<std::optional<ChangeList::Place>> ChangeList::fill(Call& call, Files files, Place place,
                                                          bool may_add_nothing) {
  const bool is_whole = settings_.summary || (settings_.is_followed && settings_.style.details);
  const size_t max_files = is_whole ? SIZE_MAX : call.limits.paths_max_per_call;
  files_.begin_page(place.change);
  for (;; place = {place.change + 1, 0}) {
    auto found = TRY(seek(call.reader, place.change));
    if (!found) return std::nullopt;
    if (found->is_set_apart) {
      if (!files->empty() || may_add_nothing) return place;
      std::optional<Rendered>& apart = set_apart_[place.change];
      if (!apart) apart = TRY(render(call.reader, changes_[place.change], false));
      found = &apart.value();
    }
    const size_t bytes = found->json_bytes;
    const bool ends_list = !TRY(has_any_from(call.reader, place.change + 1));
    const bool is_last = ends_list && !settings_.is_followed;

    if (place.offset == 0 && call.budget.add_element(bytes, files->size(), {.is_last = is_last})) {
      files.push_back(found->file);
      files.back()[&DiffFile::patch] = found->patch;
    } else if (!files->empty() || may_add_nothing) {
      return place;
    } else if (!found->patch) {
      return call.budget.overflow("one changed file", bytes);
    } else {
      place.offset = TRY(add_piece(call, files, *found, place.offset, is_last));
      if (place.offset < (*found->patch)->size()) return place;
    }
    if (files->size() == max_files && !ends_list) return Place{place.change + 1, 0};
  }
}

Status ChangeList::list_entries(ObjectReader& reader, std::vector<DiffFile>& files) {
  files.reserve(changes_.size());
  while (files.size() < changes_.size()) {
    std::optional<Rendered> rendered = TRY(render(reader, changes_[files.size()], false));
    files.push_back(rendered ? *std::move(rendered->file) : DiffFile());
  }
  return {};
}

void ChangeList::cite(Citation& citation, const std::vector<DiffFile>& files) {
  for (const DiffFile& file : files) {
    citation.paths.push_back(file.path);
    if (!file.patch) continue;
    const Piece piece = file.piece.value_or(Piece{0, file.patch->size()});
    citation.ranges.push_back({file.path, "bytes", piece.start, piece.end});
  }
}

}  // namespace fossick
