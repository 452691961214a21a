#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/tools/history/commits.hpp"
#include "api/tools/history/message_filter.hpp"
#include "revwalk/rename_follower.hpp"

namespace fossick {

// The commits of a log request: those of its walk that pass its filters. It only grows.
class LogSelection {
 public:
  LogSelection(const Call& call, const LogRequest& request);

  // Must succeed before any call below.
  Status start_walk(Call& call, WalkRequest walk);

  // Selects until there are `count` commits, or no more. If it has to walk and `expects_more`, it
  // works ahead. A failure loses no work.
  Status select(ObjectReader& reader, size_t count, bool expects_more);

  Commit::List commits() const { return commits_; }
  // How the followed file appears in one of them; empty without `follow`.
  RenameFollower::PathAtCommit followed_path(size_t index) const {
    return follower_ ? followed_paths_[index] : RenameFollower::PathAtCommit();
  }
  // True once a commit has changed the path, even one that a filter then dropped.
  bool saw_a_change() const { return saw_a_change_; }
  const CommitWalk& walk() const { return *walk_; }

  size_t memory() const;

 private:
  Status examine_listed(ObjectReader& reader, size_t count);
  bool is_in_period(const Commit& commit) const;
  Status prepare(ObjectReader& reader, Commit::List batch);
  Status examine(ObjectReader& reader, const Commit& commit);

  std::unique_ptr<CommitWalk> walk_;
  std::optional<RenameFollower> follower_;
  std::optional<int64_t> since_;
  std::optional<int64_t> until_;
  std::shared_ptr<MessageFilter> message_;
  bool saw_a_change_ = false;
  size_t examined_ = 0;
  std::vector<const Commit*> commits_;
  std::vector<RenameFollower::PathAtCommit> followed_paths_;
};

}  // namespace fossick
