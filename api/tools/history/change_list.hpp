#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/call/call.hpp"
#include "api/call/page_json.hpp"
#include "diffcore/line_diff.hpp"
#include "diffcore/renames.hpp"
#include "diffcore/tree_diff.hpp"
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

// The screened changes between two trees, and their entries on a page.
class ChangeList {
 public:
  using Files = ServedRef<std::vector<DiffFile>>;

  struct Settings {
    std::vector<std::string> paths;
    std::vector<std::string> statuses;  // Only these, if there are any.
    bool summary = false;
    bool renames = false;
    Whitespace whitespace = Whitespace::kSignificant;
    bool tolerates_absent_blobs = false;  // In a summary, their counts are then absent.
    // A file that is slow to compare begins a page of its own, so that it holds back nothing else.
    bool sets_slow_files_apart = false;
  };

  // Where a page begins: at a change, and at a byte of its patch.
  struct Place {
    uint64_t change = 0;
    uint64_t offset = 0;
  };

  ChangeList(const Call& call, const TreePair& trees, Settings settings);

  // Lists the changes. It must succeed before any call below. A failure loses no work.
  Status prepare(ObjectReader& reader);

  size_t excluded_count() const { return excluded_count_; }
  Labels labels() const {
    return label_if(excluded_count_ > 0, kPathsExcluded) |
           label_if(skipped_renames_, kRenamesSkipped);
  }
  Result<bool> is_empty(ObjectReader& reader) {
    return !TRY(files_.has_any(reader, 0, changes_.size()));
  }

  // Adds to `files` what the budget allows, from `place` on. Returns where the next page begins.
  // Unless `may_add_nothing`, an entry that cannot begin on an empty page is refused.
  Answer<std::optional<Place>> fill(Call& call, Files files, Place place,
                                    bool may_add_nothing = false);

  // Adds the paths and byte ranges of served entries.
  static void cite(Citation& citation, const std::vector<DiffFile>& files);

  size_t memory() const {
    return vector_memory(changes_) + path_bytes_ + paused_.memory() + files_.memory();
  }

 private:
  struct FileChange : Change {
    std::string old_path;  // Only for a rename.
    uint32_t similarity_percent = 0;

    ServedText status() const;
  };
  struct RenamePairing {
    std::vector<FileChange*> deletions;
    std::vector<FileChange*> additions;
    std::optional<RenameSearch> search;
  };
  struct Rendered {
    Served<DiffFile> file;  // Without its patch.
    std::optional<ServedText> patch;
    size_t json_bytes = 0;      // With it.
    bool is_set_apart = false;  // Then it has not been compared yet.

    size_t memory() const { return sizeof(Rendered) + json_bytes; }
  };

  Status pair_renames(ObjectReader& reader);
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
  std::unique_ptr<RenamePairing> pairing_;
  bool is_prepared_ = false;
  bool skipped_renames_ = false;
  PausedDiffs paused_;
  std::map<size_t, std::optional<Rendered>> set_apart_;
  std::vector<FileChange> changes_;
  size_t path_bytes_ = 0;
  size_t excluded_count_ = 0;
  ReadAhead<Rendered> files_;
};

}  // namespace fossick
