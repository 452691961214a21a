#pragma once

#include <memory>
#include <vector>

#include "base/mutex.hpp"
#include "revwalk/commit_walk.hpp"

namespace fossick {

// Tells whether a commit is one of some tips or their ancestors. All queries share one resumable
// walk, which goes by date but never stops by date, since clocks can be wrong. Thread-safe.
class Ancestry {
 public:
  explicit Ancestry(std::shared_ptr<CommitTable> table) : table_(std::move(table)) {}

  // `commit` and `tips` are loaded. The tips are the same in every call.
  Result<bool> reaches(ObjectReader& reader, Commit::List tips, const Commit& commit);

 private:
  bool shortcut_reaches(ObjectReader& reader, const Commit& tip, const Commit& commit)
      REQUIRES(mutex_);

  const std::shared_ptr<CommitTable> table_;
  TimedMutex mutex_;
  std::unique_ptr<CommitWalk> walk_ GUARDED_BY(mutex_);
  bool took_shortcut_ GUARDED_BY(mutex_) = false;
};

// Tells which commits have one given commit among their ancestors, or are that commit.
class Descendants {
 public:
  // `table` must outlive this object. The search stops at commits older than `earliest_date`.
  Descendants(CommitTable& table, const Commit& ancestor, uint64_t earliest_date = 0)
      : table_(table), earliest_date_(earliest_date) {
    verdict_of(ancestor) = Verdict::kYes;
  }

  // True if `commit` is the ancestor or descends from it. An interrupted call keeps its work.
  Result<bool> include(ObjectReader& reader, const Commit& commit);

 private:
  enum class Verdict : uint8_t { kUnknown, kYes, kNo };

  Verdict& verdict_of(const Commit& commit);

  CommitTable& table_;
  const uint64_t earliest_date_;
  std::vector<Verdict> verdicts_;
  std::vector<const Commit*> path_;
  size_t steps_ = 0;
};

}  // namespace fossick
