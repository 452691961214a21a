#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "base/growing_array.hpp"
#include "diffcore/path_set.hpp"
#include "index/path_states.hpp"
#include "revwalk/commit_table.hpp"

namespace fossick {

// Compares commits at a set of paths, and caches the results, so that one thread can work ahead of
// another. Every commit passed to it must be loaded, and belong to `table`. Thread-safe.
class PathFilter {
 public:
  // `table` must outlive the filter.
  PathFilter(const CommitTable& table, PathSet paths);

  // True if no selected file differs between the commit and its parent number `parent`, from 0.
  Result<bool> is_same(ObjectReader& reader, const Commit& commit, size_t parent);

  Result<bool> selects_any_file(ObjectReader& reader, const Commit& commit);

  // The commit's entry at the filter's path. Requires a filter of exactly one path.
  Result<Entry> entry_in(ObjectReader& reader, const Commit& commit);

  // Caches several commits' entries in one quicker pass. Errors are dropped: later calls hit them.
  void prepare(ObjectReader& reader, Commit::List commits);
  bool is_prepared(const Commit& commit) const { return known_entries(commit) != nullptr; }

  // True if the history index answers for this commit.
  bool is_indexed(ObjectReader& reader, const Commit& commit) {
    return state_of(reader, commit).has_value();
  }

  size_t memory() const;

  // A loaded ancestor along first parents, up to which no commit changes the paths. It is `commit`
  // itself unless the history index tells of one.
  const Commit* skip_unchanged(CommitTable& table, const Commit* commit) const;

 private:
  static constexpr size_t kLookups = 64;

  // A commit's entry at each selected path. Adjacent commits with equal entries share one array.
  using Entries = const Entry*;

  struct Memo {
    std::atomic<Entries> entries = nullptr;
    std::atomic<uint32_t> verdicts = 0;  // Two bits for each of 16 parents: known, and same.
  };

  // A cached lookup of a node's name in a tree. Most commits leave most folders unchanged.
  struct Lookup {
    ObjectId tree;
    uint32_t node = 0;
    Entry entry;
  };

  bool is_worth_states(const Commit& commit);
  std::optional<PathStates::State> state_of(ObjectReader& reader, const Commit& commit) {
    if (!states_ || !commit.indexed()) return std::nullopt;
    if (!states_->is_ready(commit.indexed()) && !is_worth_states(commit)) return std::nullopt;
    return states_->state_of(reader, commit.indexed());
  }
  Result<Entry> look_up(ObjectReader& reader, const ObjectId& tree, uint32_t node);
  Entries known_entries(const Commit& commit) const {
    return memos_[commit.index()].entries.load(std::memory_order_acquire);
  }
  Status learn(ObjectReader& reader, Commit::List commits, Entries likely);
  Result<Entries> entries_of(ObjectReader& reader, const Commit& commit, Entries likely);
  Result<bool> compare(ObjectReader& reader, const Commit& commit, size_t parent);
  Result<bool> differ(ObjectReader& reader, Entries before, Entries after) const;

  const CommitTable& table_;
  const PathSet paths_;
  std::optional<PathStates> states_;
  std::atomic<uint32_t> questions_ = 0;
  std::vector<uint32_t> selected_;  // Nodes of the path set.
  std::vector<Entry> nothing_;
  // For each path, the Bloom keys of it and its folders. A change to the path sets all of them.
  std::vector<std::vector<BloomKey>> keys_;
  GrowingArray<Memo> memos_;
  mutable SpinLock lock_;
  Arena arena_ GUARDED_BY(lock_);
  std::array<Lookup, kLookups> lookups_ GUARDED_BY(lock_);
};

}  // namespace fossick
