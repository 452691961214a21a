#pragma once

#include "base/platform/file.hpp"
#include "diffcore/line_diff.hpp"
#include "diffcore/tree_diff.hpp"
#include "index/segment_file.hpp"
#include "odb/commit.hpp"

namespace fossick {

// What one file of the index says about some commits. Each has a number, and comes before its
// parents. A parent that lies elsewhere is *foreign*: it has a higher number, and only an id.
// Thread-safe, and any read may throw IndexDamaged.
class Segment {
 public:
  using ChangeRow = index_format::ChangeRow;
  using CommitRow = index_format::CommitRow;

  struct Summary {
    std::optional<CommitTime> time;
    std::string_view subject;
    std::string_view author;  // Up to the end of the address.
    std::string_view author_time;
  };
  struct Path {
    std::string_view name;
    Range changes;
  };

  static Result<std::shared_ptr<const Segment>> open(FileBytes bytes, HashKind hash);
  Segment(FileBytes bytes, std::unique_ptr<SegmentFile> file, HashKind hash);

  const SegmentFile& file() const { return *file_; }
  size_t byte_size() const { return bytes_.view().size(); }

  uint32_t commit_count() const { return commit_count_; }
  uint32_t id_count() const {
    return static_cast<uint32_t>(file_->size(index_format::kIds) / id_bytes_);
  }
  // Never finds a foreign commit.
  std::optional<uint32_t> find(const ObjectId& id) const;
  ObjectId id(uint32_t commit) const { return id_in(index_format::kIds, commit); }
  ObjectId tree(uint32_t commit) const { return id_in(index_format::kTrees, commit); }
  CommitRow commit(uint32_t number) const {
    return file_->row<CommitRow>(index_format::kCommits, number);
  }
  // kNone for a root.
  uint32_t first_parent(uint32_t commit) const {
    return checked_parent(commit, file_->row<uint32_t>(index_format::kFirstParents, commit));
  }
  // The same, for a pass over all commits.
  struct FirstParents {
    const Segment& segment;
    std::string_view rows;

    uint32_t operator[](uint32_t commit) const {
      return segment.checked_parent(commit,
                                    load_little_endian<uint32_t>(rows, commit * sizeof commit));
    }
  };
  FirstParents first_parents() const { return {*this, file_->whole(index_format::kFirstParents)}; }
  void parents(uint32_t commit, const CommitRow& row, std::vector<uint32_t>& out) const;
  std::optional<Summary> summary(uint32_t commit) const;

  // A commit's changes from its first parent have consecutive *places*, in the order of their
  // paths. Absent if they could not be listed.
  std::optional<Range> places_of(uint32_t commit) const;
  bool has_unlisted_commits() const { return file_->header().unlisted_commits > 0; }
  ChangeRow change_at(uint32_t place) const {
    return change(file_->row<uint32_t>(index_format::kCommitChanges, place));
  }
  ChangeRow change(uint32_t number) const {
    return file_->row<ChangeRow>(index_format::kChanges, number);
  }
  Entry before(const ChangeRow& row) const { return entry(row.mode_before, row.before); }
  Entry after(const ChangeRow& row) const { return entry(row.mode_after, row.after); }
  FileChange expand(const ChangeRow& row) const;

  Path path(uint32_t number) const;
  uint32_t path_count() const {
    return std::max(file_->count<index_format::NameRow>(index_format::kPaths), 1U) - 1;
  }
  // The number of the first path that is not before `name`.
  uint32_t lower_bound(std::string_view name) const;
  // Visits at least the paths that `paths` selects, once each.
  void visit_paths_near(const PathSet& paths, FunctionRef<void(uint32_t number, Path)> visit) const;

  // What diff_without_context(), or else diff_without_indents(), finds between a commit's file and
  // the version `before` of a parent.
  std::optional<std::vector<Edit>> edits(uint32_t commit, std::string_view name,
                                         const ObjectId& before, bool heeds_indents = true) const;

 private:
  ObjectId id_in(SegmentFile::Section section, size_t index) const {
    return ObjectId::from_raw(file_->bytes(section, index * id_bytes_, id_bytes_));
  }
  Entry entry(uint8_t mode, uint32_t version) const;
  uint32_t checked_parent(uint32_t commit, uint64_t parent) const {
    if (parent <= commit || parent > index_format::kNone) file_->fail();
    return static_cast<uint32_t>(parent);
  }

  const FileBytes bytes_;
  const std::unique_ptr<SegmentFile> file_;
  const size_t id_bytes_;
  const uint32_t commit_count_;
};

}  // namespace fossick
