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

class IndexedSearch;

// `git log -S` over a list of commits that grows. An interrupted call keeps its work.
class Pickaxe {
 public:
  struct Settings {
    PathSet paths;
    // True for a path that must not be searched. Called from several threads at once.
    std::function<bool(std::string_view path)> is_skipped;
    size_t max_path_bytes = SIZE_MAX;  // Bounds the changed paths of one commit.
    bool compares_merges = false;      // Diff merges against their first parent.
    // Matches each changed file that holds the needle at all: the candidates of `git log -G`.
    bool matches_any_occurrence = false;
    bool reports_counts = true;  // Otherwise a match's counts need only differ as the true ones do.
    // If set, a renamed file is compared with its source. It is true of a path that is never
    // paired.
    std::function<bool(std::string_view path)> bars_renames;
  };

  struct FileMatch {
    FileChange change;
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
  Pickaxe(CommitTable& table, BlobMatcher matcher, Settings settings);
  ~Pickaxe();

  // The number of commits, from the start of the list, that have an outcome.
  size_t scanned() const { return outcomes_.size(); }
  const Outcome& outcome(size_t index) const {
    return outcomes_[index] ? *outcomes_[index] : nothing_found_;
  }

  // Finds the outcome of each of `commits`, a walk's list, which must extend that of every earlier
  // call. Scanning more commits at once shares more work on deltas. Fails only if interrupted.
  Status scan(ObjectReader& reader, Commit::List commits);

  // Scans one commit again, since a missing object may have been fetched.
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
    std::vector<FileMatch> known_matches;  // In place of `changes`.
    std::unique_ptr<Listing> interrupted;
    std::optional<Error> failure;
  };

  // Most commits have nothing to report, and get a null pointer.
  using Outcomes = std::vector<std::unique_ptr<Outcome>>;

  Result<Outcomes> scan_batch(ObjectReader& reader, Commit::List commits, std::span<Pending> batch);
  bool list_from_index(Commit::List commits, std::span<Pending> batch);
  Status list_batch(ObjectReader& reader, Commit::List commits, std::span<Pending> batch);
  Status list_group(ObjectReader& reader, Commit::List commits, std::span<Pending> group);
  Outcome settle(const Pending& pending) const;
  bool is_match(uint32_t count_before, uint32_t count_after) const;
  Status pair_renames(ObjectReader& reader, const Pending& pending, Outcome& outcome) const;

  CommitTable& table_;
  const BlobMatcher matcher_;
  const Settings settings_;
  std::unique_ptr<IndexedSearch> indexed_;
  const Outcome nothing_found_;
  Outcomes outcomes_;
  std::atomic<size_t> outcome_bytes_ = 0;

  std::vector<Pending> pending_;  // The commits after those with outcomes.
  SpinLock changes_lock_;         // Guards changes_ while threads list commits.
  ChangeTable changes_;
  size_t max_batch_ = SIZE_MAX;  // Halved after a timeout, so that calls can finish a batch.
};

}  // namespace fossick
