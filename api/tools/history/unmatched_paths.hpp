#pragma once

#include "api/screen/screen.hpp"
#include "api/screen/served.hpp"
#include "revwalk/commit_walk.hpp"

namespace fossick {

// Finds the asked paths that exist nowhere in an answer's trees, so that a typo or a glob does not
// read as "nothing happened". An interrupted call keeps its work.
class UnmatchedPaths {
 public:
  // `screen` must outlive this.
  UnmatchedPaths(std::vector<std::string> asked, bool are_pathspecs, const Screen& screen);

  // Strikes out the paths that a tree has.
  Status look_in(ObjectReader& reader, const ObjectId& tree) {
    return look_between(reader, {.after = tree});
  }
  // The same for the parents of the commits that a walk has listed.
  Status look_in(ObjectReader& reader, const CommitWalk& walk);

  // As a page has them: absent if there are none.
  std::optional<Served<std::vector<std::string>>> served() const;

 private:
  Status look_between(ObjectReader& reader, const TreePair& trees);
  Result<bool> is_matched(ObjectReader& reader, const std::string& path,
                          const TreePair& trees) const;

  const Screen& screen_;
  const bool are_pathspecs_;
  std::vector<std::string> paths_;
  size_t commits_seen_ = 0;
};

}  // namespace fossick
