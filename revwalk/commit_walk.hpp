#pragma once

#include <cstdint>
#include <vector>

#include "revwalk/date_queue.hpp"
#include "revwalk/walk_ahead.hpp"
#include "revwalk/walk_rules.hpp"

namespace fossick {

// Lists commits exactly as `git log` does. It borrows nothing, so a query keeps it between pages.
// A failure, a timeout included, loses no work: the next call goes on from the same commit.
class CommitWalk {
 public:
  explicit CommitWalk(WalkRules rules) : rules_(std::move(rules)), ahead_(rules_) {}

  const WalkRules& rules() const { return rules_; }

  // Makes this the walk of `from..`. Call it first, and at most once. Commits are loaded ones.
  void exclude(const Commit& from);
  // Adds a tip, unless the walk has reached it already.
  void include(const Commit& tip);

  // Walks until `is_enough`, which is asked before each step, or to the end.
  Status advance(ObjectReader& reader, FunctionRef<bool()> is_enough);

  // Walks until `count` commits are listed, or to the end.
  Status list(ObjectReader& reader, size_t count);

  // Walks on for a share of the steps taken so far, so that what it lists can be used in batches.
  // Returns false if something could not be read, which is for the call that needs it to report.
  bool work_ahead(ObjectReader& reader);

  // Only ever appended to. With a range, it is empty until the walk has finished.
  Commit::List listed() const { return from_ == nullptr || finished() ? listed_ : Commit::List(); }

  bool finished() const { return queue_.empty(); }
  // The next commit to be taken. Requires !finished().
  const Commit& next() const { return queue_.top(); }
  bool has_reached(const Commit& commit) const { return has(commit, kQueued); }
  // True if a commit within the range was at a shallow cut.
  bool met_shallow_cut() const;

  size_t memory() const;

 private:
  enum Mark : uint8_t {
    kQueued = 1,
    kExcluded = 2,
    kRead = 4,  // git would have parsed it by now. An exclusion spreads only through these.
  };
  static constexpr int kGrace = 5;

  bool has(const Commit& commit, Mark mark) const {
    return commit.index() < marks_.size() && (marks_[commit.index()] & mark) != 0;
  }
  void set(const Commit& commit, Mark mark);

  Status step(ObjectReader& reader);
  Status take_included(ObjectReader& reader, const Commit& commit);
  Status take_excluded(ObjectReader& reader, const Commit& commit);
  void exclude_ancestors(const Commit& commit);
  bool may_list_more() const;
  bool is_worth_walking_ahead() const;

  WalkRules rules_;
  DateQueue queue_;
  std::vector<uint8_t> marks_;
  std::vector<const Commit*> listed_;
  std::vector<const Commit*> cuts_;
  size_t steps_ = 0;
  WalkAhead ahead_;

  // Only for a range.
  const Commit* from_ = nullptr;
  HashMap<const Commit*, const Commit*> sole_parent_;  // Of each merge that was simplified.
  uint64_t last_included_date_ = UINT64_MAX;
  int grace_ = kGrace;  // Excluded commits still to take, in case a clock was wrong.
};

}  // namespace fossick
