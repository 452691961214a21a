#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diffcore/tree_diff.hpp"
#include "pickaxe/change_table.hpp"
#include "revwalk/commit_table.hpp"

namespace fossick {

// `git log -S` over a list of commits that grows. An interrupted call keeps its work.
class Pickaxe {
 public:
  struct Settings {
    PathSet paths;
    // A file that this accepts is never read. Called from several threads at once.
    std::function<bool(std::string_view path)> is_skipped;
    size_t max_path_bytes = SIZE_MAX;  // Of one commit's changes.
    bool compares_merges = false;      // With their first parent.
    // Matches each changed file that holds the needle at all: the candidates of `git log -G`.
    bool matches_any_occurrence = false;
  };

  struct FileMatch {
    Change change;
    uint32_t count_before = 0;
    uint32_t count_after = 0;
  };

  // What was found in one commit. Only `matches` depends on the needle.
  struct Outcome {
    std::vector<FileMatch> matches;
    bool skipped_a_change = false;  // By its path, or because a version is forbidden.
    bool skipped_a_large_file = false;
    std::optional<Error> failure;
  };

  // `table` must outlive the pickaxe.
  Pickaxe(CommitTable& table, BlobMatcher matcher, Settings settings)
      : table_(table), matcher_(std::move(matcher)), settings_(std::move(settings)) {}

  // The first commits have outcomes.
  size_t scanned() const { return outcomes_.size(); }
  const Outcome& outcome(size_t index) const {
    return outcomes_[index] ? *outcomes_[index] : nothing_found_;
  }

  // Finds the outcomes of all `commits`, which a walk has listed, and which begin with those of
  // every earlier call. The more are scanned at once, the more deltas they share. Fails only if
  // interrupted.
  Status scan(ObjectReader& reader, Commit::List commits);

  // Scans one commit again, as what it lacked may have arrived.
  Status rescan(ObjectReader& reader, Commit::List commits, size_t index);

  size_t memory() const;

 private:
  // A commit's changes, as far as they have been listed.
  struct Listing {
    TreeDiff diff;
    std::vector<Change> changes;
  };

  // A commit whose blobs are still to be counted.
  struct Pending {
    bool is_listed = false;
    bool skipped_a_change = false;
    Range changes;
    std::unique_ptr<Listing> interrupted;
    std::optional<Error> failure;
  };

  // Null, as most are, if nothing was found.
  using Outcomes = std::vector<std::unique_ptr<Outcome>>;

  Result<Outcomes> scan_batch(ObjectReader& reader, Commit::List commits, std::span<Pending> batch);
  Status list_batch(ObjectReader& reader, Commit::List commits, std::span<Pending> batch);
  Status list_group(ObjectReader& reader, Commit::List commits, std::span<Pending> group);
  Outcome settle(const Pending& pending) const;

  CommitTable& table_;
  const BlobMatcher matcher_;
  const Settings settings_;
  const Outcome nothing_found_;
  Outcomes outcomes_;
  std::atomic<size_t> outcome_bytes_ = 0;

  std::vector<Pending> pending_;  // The commits after those with outcomes.
  SpinLock changes_lock_;         // Guards the table while commits are listed.
  ChangeTable changes_;
  size_t max_batch_ = SIZE_MAX;  // Shrinks while calls time out, so that each gets further.
};

}  // namespace fossick
