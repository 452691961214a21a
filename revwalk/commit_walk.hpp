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

  // Leaves out a loaded commit and its ancestors. Call it before the walk begins.
  void exclude(const Commit& from);
  // Adds a loaded tip, unless the walk has reached it already.
  void include(const Commit& tip);

  // Walks until `is_enough` returns true, or to the end. It is called before each step.
  Status advance(ObjectReader& reader, FunctionRef<bool()> is_enough);

  // Walks until `count` commits are listed, or to the end.
  Status list(ObjectReader& reader, size_t count);

  // Speculatively walks about a third further, so that callers can process commits in batches.
  // Returns false if something could not be read. The call that needs it reports the error.
  bool work_ahead(ObjectReader& reader);

  // The commits listed so far. The list only grows. For a range, it is empty until finished().
  Commit::List listed() const { return ends_.empty() || finished() ? listed_ : Commit::List(); }

  // Only if the rules ask for them: the commits that the walk went through, listed or not, and
  // the parents that it followed from one. Requires finished().
  Commit::List taken() const { return taken_; }
  Commit::List followed_from(const Commit& commit) const;

  bool finished() const { return queue_.empty(); }
  // The next commit to be taken. Requires !finished().
  const Commit& next() const { return queue_.top(); }
  bool has_excluded(const Commit& commit) const { return has(commit, kExcluded); }
  bool has_reached(const Commit& commit) const { return has(commit, kQueued); }
  // True if a commit within the range was at a shallow cut.
  bool met_shallow_cut() const;

  size_t memory() const;

 private:
  enum Mark : uint8_t {
    kQueued = 1,
    kExcluded = 2,
    kRead = 4,  // git would have parsed the commit by now. Exclusion spreads only through these.
  };
  static constexpr int kExtraSteps = 5;

  bool has(const Commit& commit, Mark mark) const {
    return commit.index() < marks_.size() && (marks_[commit.index()] & mark) != 0;
  }
  void set(const Commit& commit, Mark mark);

  Status step(ObjectReader& reader);
  bool may_skip_from(const WalkRules::Step& step) const;
  Result<WalkRules::Step> step_from(ObjectReader& reader, const Commit& commit) const;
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
  std::vector<const Commit*> taken_;
  HashMap<const Commit*, const Commit*> sole_parent_;  // Followed from each simplified merge.
  size_t steps_ = 0;
  WalkAhead ahead_;

  // Only for a range.
  std::vector<const Commit*> ends_;  // Those that exclude() was given.
  uint64_t last_included_date_ = UINT64_MAX;
  int extra_steps_ = kExtraSteps;  // Excluded commits still to take, in case a clock was wrong.
};

}  // namespace fossick
