#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "diffcore/rename_source.hpp"
#include "revwalk/path_filter.hpp"

namespace fossick {

// Follows one file through renames along an unsimplified walk, as `git log --follow` does.
class RenameFollower {
 public:
  struct PathAtCommit {
    // The file's path, owned by the follower. Null unless the commit changed the file.
    const std::string* path = nullptr;
    bool came_from_barred_name = false;
    const RenameSource* source =
        nullptr;  // If it had another name in the parent that is not barred.
  };

  // Following stops at a rename from a path for which `is_barred` is true.
  RenameFollower(std::shared_ptr<CommitTable> table, const std::string& path, bool first_parent,
                 std::function<bool(std::string_view)> is_barred, bool follows_copies = false);

  // Precomputes, on all cores, most of what visit() will need for these commits.
  Status prepare(ObjectReader& reader, Commit::List commits);

  // Pass the walk's commits in order. The last one may be passed again.
  Result<PathAtCommit> visit(ObjectReader& reader, const Commit& commit);

  size_t memory() const;

 private:
  using Name = std::pair<const std::string, PathFilter>;

  Name& name_for(const std::string& path);
  Commit::List parents_of(const Commit& commit) const;
  Result<const RenameSource*> source_in_parent(ObjectReader& reader, const Commit& commit,
                                               size_t parent, Name& name);

  std::shared_ptr<CommitTable> table_;
  bool first_parent_;
  std::function<bool(std::string_view)> is_barred_;
  std::map<std::string, PathFilter> names_;
  Name* latest_;
  RenameSources rename_sources_;
  std::deque<RenameSource> sources_;
  const Commit* last_visited_ = nullptr;
  PathAtCommit last_followed_;
  // The file's name in commits not yet visited. Null where following stopped at a barred name.
  HashMap<const Commit*, Name*> expected_;
};

}  // namespace fossick
