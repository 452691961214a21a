#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "revwalk/commit_walk.hpp"

namespace fossick {

// Tells whether commits are among some tips and their ancestors. All questions resume one walk,
// which dates only order and never cut short. Thread-safe.
class Ancestry {
 public:
  explicit Ancestry(std::shared_ptr<CommitTable> table) : walk_({.table = std::move(table)}) {}

  // `tips` are loaded, and the same in every call.
  Result<bool> reaches(ObjectReader& reader, Commit::List tips, const Commit& commit);

 private:
  std::timed_mutex mutex_;  // Guards the walk.
  CommitWalk walk_;
};

// Tells which commits have one given commit among their ancestors, or are that commit.
class Descendants {
 public:
  // `table` must outlive this.
  Descendants(CommitTable& table, const Commit& ancestor) : table_(table) {
    verdict_of(ancestor) = Verdict::kYes;
  }

  // An interrupted call keeps its work.
  Result<bool> include(ObjectReader& reader, const Commit& commit);

 private:
  enum class Verdict : uint8_t { kUnknown, kYes, kNo };

  Verdict& verdict_of(const Commit& commit);

  CommitTable& table_;
  std::vector<Verdict> verdicts_;
};

}  // namespace fossick
