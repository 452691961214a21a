#pragma once

#include "api/tools/history/text_filter.hpp"
#include "blame/line_history.hpp"
#include "revwalk/rename_follower.hpp"

namespace fossick {

// The commits of a request: those of its walk that pass its filters, in its order. It only grows.
class CommitSelection {
 public:
  struct Settings {
    bool checks_status = true;  // A search applies `status` to its matches instead.
    CommitInspector inspector;  // Takes from the walk's commits what the caller will need of most.
    std::optional<LineHistory::Start> lines;  // Selects only the commits that change these.
  };

  // `request` is borrowed.
  static Answer<std::unique_ptr<CommitSelection>> open(Call& call, const WalkRequest& request,
                                                       Settings settings);
  CommitSelection(const Call& call, const WalkRequest& request);

  // Selects until there are `count` commits, or no more. If it has to walk and `expects_more`, it
  // works ahead. A failure loses no work.
  Status select(ObjectReader& reader, size_t count, bool expects_more = false);

  Commit::List commits() const;
  // How the followed file appears in one of them; empty without `follow`.
  RenameFollower::PathAtCommit followed_path(size_t index) const;
  // Null unless lines are followed.
  const std::vector<LineChange>* line_changes(size_t index) const {
    return lines_ ? &line_changes_.at(commits()[index]) : nullptr;
  }
  // Only with an order: a commit's parents, each replaced by its nearest ancestor that the walk
  // lists. With `only_selected`, not those that a filter leaves out.
  Result<std::vector<const Commit*>> parents_of(ObjectReader& reader, const Commit& commit,
                                                bool only_selected);

  // True once a commit has changed the path, even one that a filter then dropped.
  bool saw_a_change() const { return saw_a_change_; }
  // True if a limit on their number left out the end of the walk.
  bool is_cut_short() const {
    return selected_.size() >= request_.max_count || passed_ >= most_passed_;
  }
  const CommitWalk& walk() const { return *walk_; }

  size_t memory() const;

 private:
  enum class Verdict : uint8_t { kUnknown, kAccepted, kRejected };

  Status list_more(ObjectReader& reader, size_t count, bool expects_more);
  Commit::List listed() const { return ordered_ ? *ordered_ : walk_->listed(); }
  Status examine_listed(ObjectReader& reader, size_t count);
  Status prepare(ObjectReader& reader, Commit::List batch);
  Status examine(ObjectReader& reader, const Commit& commit);
  Result<bool> accepts(ObjectReader& reader, const Commit& commit);
  Status list_named(Call& call);
  Result<bool> has_asked_status(ObjectReader& reader, const Commit& commit,
                                RenameFollower::PathAtCommit followed);

  const WalkRequest& request_;
  const Screen& screen_;
  const Limits& limits_;
  const std::shared_ptr<ScopedCommits> commits_;
  const size_t skipped_;
  const size_t most_passed_;
  size_t passed_ = 0;  // The commits that accepts() was true of.
  std::unique_ptr<CommitWalk> walk_;
  std::optional<std::vector<const Commit*>> ordered_;  // In place of the walk's own list.
  HashSet<const Commit*> hidden_;  // With an order, those that the walk took and did not list.
  std::optional<RenameFollower> follower_;
  std::optional<LineHistory> lines_;
  HashMap<const Commit*, std::vector<LineChange>> line_changes_;
  std::optional<int64_t> since_;
  std::optional<int64_t> until_;
  std::shared_ptr<TextFilter> texts_;
  bool checks_status_ = false;
  GrowingArray<std::atomic<Verdict>> status_verdicts_;
  bool saw_a_change_ = false;
  bool is_reversed_ = false;
  size_t examined_ = 0;
  std::vector<const Commit*> selected_;
  std::vector<RenameFollower::PathAtCommit> followed_paths_;
};

// Narrows `settings` to a followed file.
void follow_in(ChangeList::Settings& settings, RenameFollower::PathAtCommit followed);

}  // namespace fossick
