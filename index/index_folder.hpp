#pragma once

#include "index/commit_digest.hpp"
#include "index/history_index.hpp"

namespace fossick {

// The folder in which a repository's index lies, and all that writes there.
class IndexFolder {
 public:
  // `named` is the host's folder. By default, each repository has its own in the user's cache.
  IndexFolder(const std::string& named, const Layout& layout);

  // Empty if there is no home folder.
  const std::string& path() const { return path_; }

  // Begins the name of each file that this repository writes there.
  const std::string& key() const { return key_; }

  // Makes the folder. Fails if it lies in the repository.
  Status create() const;

  struct Progress {
    size_t done = 0;
    size_t total = 0;
  };
  struct Update {
    const Repository& repository;
    std::vector<ObjectId> tips;  // Commits.
    HashSet<ObjectId> shallow_cuts;
    IndexScreen screen;
    FunctionRef<void(Progress)> report;
    bool verifies = false;  // Reads every block, and replaces what is damaged.
  };

  // Adds the commits that the index lacks, and returns their number. Builders take turns. An
  // interrupted one leaves what it has finished. The folder must exist.
  Result<size_t> update(ObjectReader& reader, const Update& update) const;

  // Removes the segments that this repository has written, and returns their number.
  Result<size_t> remove() const;

 private:
  Result<size_t> update_alone(ObjectReader& reader, const Update& update) const;
  Status write_segments(ObjectReader& reader, const Update& update,
                        std::span<const ObjectId> commits) const;
  bool is_own(std::string_view file_name) const { return file_name.starts_with(key_); }

  Layout layout_;
  std::string key_;  // Stands for the repository.
  std::string path_;
};

}  // namespace fossick
