#pragma once

#include "base/lazy.hpp"
#include "worktree/staging_file.hpp"

namespace fossick {

// Remembers the files that were found to be as staged although their stamps differ, as all do after
// a checkout is copied. git would note that in its staging file, which Fossick never writes.
class VerifiedFiles {
 public:
  using Key = uint64_t;
  static Key key_of(const StagedEntry& entry, const FileStamp& stamp);

  // `path` names its file, or is empty for none. A damaged file is ignored.
  explicit VerifiedFiles(std::string path) : path_(std::move(path)) {}

  // Thread-safe.
  bool contains(Key key) const;
  // False if the file could still be changed without getting another stamp.
  bool may_remember(const FileStamp& stamp) const;
  // Writes `keys`, with those that it had if it `keeps_old` ones. A failure is ignored.
  void save(std::vector<Key> keys, bool keeps_old) const;

 private:
  std::string_view slots() const;

  const std::string path_;
  const int64_t start_ns_ = wall_clock_ns();
  Lazy<FileBytes> file_;
};

}  // namespace fossick
