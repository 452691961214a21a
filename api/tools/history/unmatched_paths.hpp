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
  UnmatchedPaths(std::vector<std::string> asked, const Screen& screen)
      : screen_(screen), paths_(std::move(asked)) {}

  // Strikes out the paths that a tree has.
  Status look_in(ObjectReader& reader, const ObjectId& tree);
  // The same for the parents of the commits that a walk has listed.
  Status look_in(ObjectReader& reader, const CommitWalk& walk);

  // As a page has them: absent if there are none.
  std::optional<Served<std::vector<std::string>>> served() const;

 private:
  const Screen& screen_;
  std::vector<std::string> paths_;
  size_t commits_seen_ = 0;
};

}  // namespace fossick
