#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/call/call.hpp"
#include "api/call/page_json.hpp"
#include "api/tools/history/uncommitted_changes.hpp"
#include "diffcore/patch.hpp"
#include "diffcore/rename_pairing.hpp"
#include "diffcore/rename_source.hpp"
#include "fossick/reply.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {

void describe(auto& json, const DiffFile& file) {
  json.field("path", file.path);
  json.optional("oldPath", file.old_path);
  json.optional("status", file.status);
  describe_part(json, file.counts, [&json](const LineCounts& counts) {
    json.field("added", counts.added);
    json.field("removed", counts.removed);
  });
  json.optional("patch", file.patch);
  describe_part(json, file.piece, [&json](const Piece& piece) { describe_piece(json, piece); });
  json.optional("lossy", file.lossy);
  json.optional("withheld", file.withheld);
}

ServedText status_of(const FileChange& change);

// The screened changes between two trees, and their entries on a page.
class ChangeList {
 public:
  using Files = ServedRef<std::vector<DiffFile>>;

  struct Settings {
    std::vector<std::string> paths;
    bool are_pathspecs = false;
    std::vector<std::string> statuses;  // Only these, if there are any.
    bool summary = false;
    bool renames = false;
    std::optional<int64_t> context;
    ChangeStyle style;
    bool tolerates_absent_blobs = false;  // In a summary, their counts are then absent.
    // A file that is slow to compare begins a page of its own, so that it holds back nothing else.
    bool sets_slow_files_apart = false;
    bool is_followed = false;  // More may come after the list, so a page keeps room for a cursor.
    std::map<std::string, std::vector<Range>> only_lines;  // By path. See HunkStyle.
    std::shared_ptr<const Attributes> attributes;
    UncommittedChanges work;
    const RenameSource* source = nullptr;  // Of the one path, if it was added.
    // For a combined diff: by path, the changes from each further parent. No other path counts.
    std::optional<std::map<std::string, std::vector<FileChange>>> merged;
    bool is_dense = true;
    bool combines_conflicts = true;
  };

  // Where a page begins: at a change, and at a byte of its patch.
  struct Place {
    uint64_t change = 0;
    uint64_t offset = 0;
  };

  ChangeList(const Screen& screen, const Limits& limits, const TreePair& trees, Settings settings);
  // The changes of a loaded commit from its first parent.
  static Result<std::unique_ptr<ChangeList>> of_commit(ObjectReader& reader, ScopedCommits& commits,
                                                       const Screen& screen, const Limits& limits,
                                                       const Commit& commit, Settings settings);
  // For changes that are known already, and have passed the screen.
  ChangeList(const Screen& screen, const Limits& limits, std::vector<FileChange> changes,
             Settings settings);

  // Lists the changes. It must succeed before any call below. A failure loses no work.
  Status prepare(ObjectReader& reader);

  // Makes all entries now if they are few, for a caller that works ahead on many lists.
  Status render_if_short(ObjectReader& reader);

  const std::vector<FileChange>& changes() const { return changes_; }
  ServedText status(const FileChange& change) const {
    return settings_.work.conflict_at(change.path) != nullptr ? "conflicted" : status_of(change);
  }
  size_t excluded_count() const { return excluded_count_; }
  Labels labels() const {
    return label_if(excluded_count_ > 0, kPathsExcluded) |
           label_if(skipped_renames_, kRenamesSkipped);
  }
  Result<bool> is_empty(ObjectReader& reader) { return !TRY(has_any_from(reader, 0)); }

  // Adds to `files` what the budget allows, from `place` on. Returns where the next page begins.
  // Unless `may_add_nothing`, an entry that cannot begin on an empty page is refused.
  Answer<std::optional<Place>> fill(Call& call, Files files, Place place,
                                    bool may_add_nothing = false);

  // For a summary: appends the entries that `files` still lacks. A failure loses no work.
  Status list_entries(ObjectReader& reader, std::vector<DiffFile>& files);

  // Adds the paths and byte ranges of served entries.
  static void cite(Citation& citation, const std::vector<DiffFile>& files);

  size_t memory() const {
    return vector_memory(changes_) + path_bytes_ + paused_.memory() + files_.memory() +
           rendered_bytes_;
  }

 private:
  struct Rendered {
    Served<DiffFile> file;  // Without its patch.
    std::optional<ServedText> patch;
    size_t json_bytes = 0;      // With it.
    bool is_set_apart = false;  // Then it has not been compared yet.

    size_t memory() const { return sizeof(Rendered) + json_bytes; }
  };

  void add(FileChange change);
  Result<const Rendered*> seek(ObjectReader& reader, size_t& index);
  Result<bool> has_any_from(ObjectReader& reader, size_t index);
  Result<PatchOptions> patch_options(ObjectReader& reader, const FileChange& change) const;
  // Absent if a version is withheld.
  Result<std::optional<std::string>> patch_of(ObjectReader& reader, const FileVersion& before,
                                              const FileVersion& after, const PatchOptions& options,
                                              const DiffEffort& effort) const;
  Result<std::optional<std::string>> combined_patch_of(
      ObjectReader& reader, const FileVersion& before, const FileVersion& after,
      std::span<const Entry> others, const PatchOptions& options, const DiffEffort& effort) const;
  Served<FileDetails> details_of(const FileChange& change) const;
  Result<std::optional<Rendered>> render(ObjectReader& reader, const FileChange& change,
                                         bool may_set_apart);
  Result<bool> add_content(ObjectReader& reader, const FileChange& change, uint64_t max_steps,
                           Rendered& rendered);
  static Answer<size_t> add_piece(Call& call, Files files, const Rendered& whole, size_t offset,
                                  bool is_last);

  const Screen& screen_;
  const size_t max_file_bytes_;
  const Settings settings_;
  const PathSet paths_;
  TreeDiff tree_diff_;
  std::optional<RenamePairing> pairing_;
  bool is_prepared_ = false;
  bool skipped_renames_ = false;
  PausedDiffs paused_;
  std::map<size_t, std::optional<Rendered>> set_apart_;
  std::vector<FileChange> changes_;
  size_t path_bytes_ = 0;
  size_t excluded_count_ = 0;
  std::optional<std::vector<Rendered>> rendered_;  // In place of `files_`.
  size_t rendered_bytes_ = 0;
  ReadAhead<Rendered> files_;
};

}  // namespace fossick
