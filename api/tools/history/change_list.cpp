#include "api/tools/history/change_list.hpp"

#include "diffcore/content.hpp"
#include "diffcore/patch.hpp"
#include "diffcore/similarity.hpp"

namespace fossick {
namespace {

Result<LineCounts> count_lines(std::string_view before, std::string_view after,
                               Whitespace whitespace, const DiffEffort& effort) {
  if (looks_binary(before) || looks_binary(after)) return LineCounts();
  uint64_t added = 0;
  uint64_t removed = 0;
  for (const Edit& edit : TRY(diff_lines(Lines(before), Lines(after), whitespace, effort))) {
    added += edit.after.size();
    removed += edit.before.size();
  }
  return LineCounts{added, removed};
}

}  // namespace

ServedText ChangeList::FileChange::status() const {
  if (!old_path.empty()) return "renamed";
  if (!before.exists()) return "added";
  if (!after.exists()) return "deleted";
  if (changes_type(before, after)) return "typechanged";
  return "modified";
}

ChangeList::ChangeList(const Call& call, const TreePair& trees, Settings settings)
    : screen_(call.screen),
      max_file_bytes_(call.limits.output_max_bytes),
      settings_(std::move(settings)),
      paths_(screen_.select(settings_.paths)),
      tree_diff_(trees, paths_, call.limits.output_max_bytes),
      files_([this](ObjectReader& reader, size_t index) {
        return render(reader, changes_[index], settings_.sets_slow_files_apart);
      }) {}

Status ChangeList::prepare(ObjectReader& reader) {
  if (is_prepared_) return {};
  TRY(tree_diff_.finish(reader,
                        [this](std::string_view path, const Entry& before, const Entry& after) {
                          if (screen_.excludes(path)) {
                            ++excluded_count_;
                          } else {
                            changes_.push_back({{std::string(path), before, after}});
                            path_bytes_ += path.size();
                          }
                          return true;
                        }));
  if (settings_.renames) TRY(pair_renames(reader));
  if (!settings_.statuses.empty()) {
    std::erase_if(changes_, [this](const FileChange& change) {
      return !std::ranges::contains(settings_.statuses, *change.status());
    });
  }
  files_.resize(changes_.size());
  is_prepared_ = true;
  return {};
}

// A rename takes the place of its destination.
Status ChangeList::pair_renames(ObjectReader& reader) {
  if (!pairing_) pairing_ = std::make_unique<RenamePairing>();
  auto& [deletions, additions, search] = *pairing_;
  if (!search) {
    std::vector<RenameCandidate> deleted;
    std::vector<RenameCandidate> added;
    for (FileChange& change : changes_) {
      if (screen_.holds_secret(change.path)) continue;
      if (!change.after.exists()) {
        deleted.push_back({change.path, change.before});
        deletions.push_back(&change);
      } else if (!change.before.exists()) {
        added.push_back({change.path, change.after});
        additions.push_back(&change);
      }
    }
    search.emplace(std::move(deleted), std::move(added));
  }
  for (const Rename& rename : TRY(search->run(reader))) {
    FileChange& change = *additions[rename.destination];
    change.old_path = deletions[rename.source]->path;
    change.before = std::exchange(deletions[rename.source]->before, {});
    change.similarity_percent = rename.score * 100 / kFullScore;
  }
  skipped_renames_ = search->was_cut_short();
  pairing_.reset();
  std::erase_if(changes_, [](const FileChange& change) {
    return change.before == change.after && change.old_path.empty();
  });
  return {};
}

Result<std::optional<ChangeList::Rendered>> ChangeList::render(ObjectReader& reader,
                                                               const FileChange& change,
                                                               bool may_set_apart) {
  constexpr uint64_t kQuickSteps = 8 * kMiB;  // About 30 ms.
  Rendered rendered{Served<DiffFile>::of(screen_.text(change.path))};
  Served<DiffFile>& file = rendered.file;
  if (!change.old_path.empty()) file[&DiffFile::old_path] = screen_.text(change.old_path);
  if (settings_.summary) file[&DiffFile::status] = change.status();

  const Result<bool> differs =
      add_content(reader, change, may_set_apart ? kQuickSteps : UINT64_MAX, rendered);
  if (differs.ok()) {
    if (!*differs) return std::nullopt;
  } else if (differs.error().kind() == ErrorKind::kOutputTooLarge) {
    return Rendered{.is_set_apart = true};
  } else if (differs.error().kind() == ErrorKind::kObjectTooLarge) {
    file[&DiffFile::withheld] = "too-large";
  } else if (differs.error().kind() == ErrorKind::kMissing && settings_.tolerates_absent_blobs) {
    file[&DiffFile::counts] = LineCounts();
  } else {
    return differs.error().at("the file ", screen_.quote(change.path));
  }
  if (rendered.patch) file[&DiffFile::patch] = "";
  rendered.json_bytes = json_size(*file) + (rendered.patch ? escaped_size(**rendered.patch) : 0);
  return rendered;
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
  if (!file->path) return withhold();
  SharedBytes before;
  SharedBytes after;
  if (change.before.id != change.after.id || settings_.summary || !screen_.secrets().empty()) {
    const Purpose purpose = settings_.summary ? Purpose::kCounting : Purpose::kServing;
    after = TRY(read_content(reader, change.after, max_file_bytes_, purpose));
    before = TRY(read_content(reader, change.before, max_file_bytes_, purpose));
  }
  if (screen_.withholds(before.view()) || screen_.withholds(after.view())) return withhold();

  if (settings_.summary) {
    const LineCounts counts =
        TRY(count_lines(before.view(), after.view(), settings_.whitespace, effort));
    file[&DiffFile::counts] = counts;
    return counts.added != 0 || counts.removed != 0 || change.before.mode != change.after.mode ||
           !change.old_path.empty();
  }
  std::string patch = TRY(format_patch(
      {change.old_path.empty() ? change.path : change.old_path, change.before, before.view()},
      {change.path, change.after, after.view()},
      {settings_.whitespace, change.similarity_percent, screen_.masked_roots()}, effort));
  std::optional<ServedContent> served = screen_.content(std::move(patch));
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
  const size_t max_files = settings_.summary ? SIZE_MAX : call.limits.paths_max_per_call;
  files_.begin_page(place.change);
  for (;; place = {place.change + 1, 0}) {
    auto found = TRY(files_.seek(call.reader, place.change, changes_.size()));
    if (!found) return std::nullopt;
    if (found->is_set_apart) {
      if (!files->empty() || may_add_nothing) return place;
      std::optional<Rendered>& apart = set_apart_[place.change];
      if (!apart) apart = TRY(render(call.reader, changes_[place.change], false));
      found = &apart.value();
    }
    const size_t bytes = found->json_bytes;
    const bool is_last = !TRY(files_.has_any(call.reader, place.change + 1, changes_.size()));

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
    if (files->size() == max_files && !is_last) return Place{place.change + 1, 0};
  }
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
