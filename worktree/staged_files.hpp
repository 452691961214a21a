#pragma once

#include <deque>

#include "odb/object_reader.hpp"
#include "worktree/checkout.hpp"
#include "worktree/staging_file.hpp"

namespace fossick {

// All that a checkout has staged, with its folders.
class StagedFiles {
 public:
  // Each comes before those within it.
  struct StagedFolder {
    std::string_view path;  // Empty, or with its slash.
    Range entries;          // At any depth.
    uint32_t next = 0;      // The first folder that is not within it.
  };

  // Joins a split file, and lists the files of each sparse folder that the work tree has after all.
  static Result<std::unique_ptr<StagedFiles>> read(const Repository& repository,
                                                   ObjectReader& reader);
  // This takes as long as the rest, and can run beside other work.
  Status verify(HashKind hash) const;

  std::span<const StagedEntry> entries() const { return file_.entries; }
  std::span<const StagedFolder> folders() const { return folders_; }
  // The tree that git has stored for a folder's entries, if it has.
  std::optional<ObjectId> stored_tree(std::string_view folder) const;
  // False if a file could have been changed after git had looked at it, and have kept its stamp.
  bool trusts(const FileStamp& stamp) const {
    constexpr int64_t kSecond = 1'000'000'000;
    return stamp.modified_ns / kSecond < written_ns_ / kSecond;
  }

  // Visits what a folder holds directly, in order: each entry's number, and each folder's.
  void visit(uint32_t folder, const auto& on_entry, const auto& on_folder) const {
    const StagedFolder& own = folders_[folder];
    uint32_t inner = folder + 1;
    for (uint32_t at = own.entries.begin; at < own.entries.end;) {
      if (inner == own.next || at < folders_[inner].entries.begin) {
        on_entry(at++);
        continue;
      }
      on_folder(inner);
      at = folders_[inner].entries.end;
      inner = folders_[inner].next;
    }
  }

 private:
  Status open_sparse_folders(ObjectReader& reader, const std::string& root);
  Status find_folders();

  std::array<FileBytes, 2> bytes_;
  int64_t written_ns_ = 0;
  StagingFile file_;
  StagingFile base_;
  std::vector<StagedFolder> folders_;
};

}  // namespace fossick
