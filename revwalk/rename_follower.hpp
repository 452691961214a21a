#pragma once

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
    const std::string* path =
        nullptr;  // Null unless the commit changed the file. Owned by the trail.
    bool came_from_barred_name = false;
  };

  // The trail ends where the file had a name that `is_barred`.
  RenameFollower(std::shared_ptr<CommitTable> table, const std::string& path, bool first_parent,
                 std::function<bool(std::string_view)> is_barred);

  // Does on all cores most of what visit() will need for these commits.
  Status prepare(ObjectReader& reader, Commit::List commits);

  // Takes the walk's commits in order. After a failure, the same commit comes again.
  Result<PathAtCommit> visit(ObjectReader& reader, const Commit& commit);

  size_t memory() const;

 private:
  using Name = std::pair<const std::string, PathFilter>;

  Name& name_for(const std::string& path);
  Commit::List parents_of(const Commit& commit) const;
  Result<Name*> name_in_parent(ObjectReader& reader, const Commit& commit, size_t parent,
                               Name& name);

  std::shared_ptr<CommitTable> table_;
  bool first_parent_;
  std::function<bool(std::string_view)> is_barred_;
  std::map<std::string, PathFilter> names_;
  Name* latest_;
  RenameSources rename_sources_;
  HashMap<const Commit*, Name*> expected_;  // For commits yet to come; null where the trail ended.
};

}  // namespace fossick
