#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/arena.hpp"
#include "base/growing_array.hpp"
#include "base/hash_map.hpp"
#include "base/index_table.hpp"
#include "base/mutex.hpp"
#include "diffcore/tree_diff.hpp"
#include "index/history_index.hpp"
#include "odb/commit.hpp"
#include "odb/object_reader.hpp"
#include "revwalk/lazy_commit_graph.hpp"

namespace fossick {

// What a log prints of a commit, beside its ids.
struct CommitSummary {
  std::optional<CommitTime> time;
  std::string subject;
  std::string author;  // The header's value. Empty unless the table keeps authors.
};

// A commit in a CommitTable, which owns it. Until it is loaded, only id() and index() are known.
class Commit {
 public:
  using List = std::span<const Commit* const>;

  ObjectId id() const { return segment_ != nullptr ? segment_->id(indexed_.number) : own_id(0); }
  // Dense within the table, so that a walk's marks can be an array.
  uint32_t index() const { return index_; }
  bool is_loaded() const { return loaded_.load(std::memory_order_acquire); }

  // Where the history index has it, if it does.
  IndexedCommit indexed() const { return indexed_; }

  ObjectId tree() const {
    return segment_ != nullptr ? segment_->tree(indexed_.number) : own_id(1);
  }
  uint64_t date() const { return date_; }
  List parents() const { return {parents_, parent_count_}; }
  // True if it has parents that a shallow clone lacks. They are not in parents().
  bool at_shallow_cut() const { return at_shallow_cut_; }

 private:
  friend class CommitTable;
  static constexpr uint32_t kUnplaced = UINT32_MAX;

  struct KeptSummary {
    std::optional<CommitTime> time;
    std::string_view text;  // The subject, and then the author.
    size_t subject_size = 0;
  };

  ObjectId own_id(size_t which) const {
    return ObjectId::from_raw({own_ids_ + which * id_bytes_, id_bytes_});
  }

  // Its id and its tree's stay in the history index. Without that, the table keeps them.
  const Segment* segment_ = nullptr;
  char* own_ids_ = nullptr;
  // Mutable because the table sets them once, under its lock, while others hold a const Commit.
  mutable uint64_t date_ = 0;
  mutable const Commit* const* parents_ = nullptr;
  mutable std::atomic<const KeptSummary*> summary_ = nullptr;
  mutable uint32_t parent_count_ = 0;
  mutable std::atomic<uint32_t> graph_position_ = kUnplaced;
  uint32_t index_ = 0;
  IndexedCommit indexed_;
  mutable std::atomic<bool> loaded_ = false;
  mutable bool at_shallow_cut_ = false;
  uint8_t id_bytes_ = 0;
};

// The error for a cycle of commits. Only a pack forged together with its index can hold one.
inline Error own_ancestor(const Commit& commit) {
  return corrupt("commit ", commit.id().hex(), ": it is its own ancestor");
}

// A callback that gets a commit's bytes when loading inflates them, to avoid inflating them twice.
struct CommitInspector {
  std::function<void(const Commit&, std::string_view bytes)> inspect;  // Thread-safe, or empty.
  bool wants_all = false;  // Every commit's bytes are needed, so skip the commit-graph.
};

// The part of the commit graph that has been read so far. It only grows. Thread-safe.
class CommitTable {
 public:
  // `repository` must outlive the table. For `pin`, see LazyCommitGraph.
  CommitTable(const Repository& repository, const ObjectId& pin, HashSet<ObjectId> shallow_cuts,
              bool keeps_authors = false, std::shared_ptr<const HistoryIndex> index = nullptr);

  Result<const Commit*> load(ObjectReader& reader, const ObjectId& id,
                             const CommitInspector& inspector = {});

  Status load(ObjectReader& reader, const Commit& commit, const CommitInspector& inspector = {}) {
    return commit.is_loaded() ? Status() : fetch(reader, commit, inspector);
  }

  // Null if the commit could be at a shallow cut, or beyond one.
  const Commit* load_whole(IndexedCommit indexed);

  // The trees to diff for a loaded commit: its first parent's, if it has one, and its own.
  Result<TreePair> trees_of(ObjectReader& reader, const Commit& commit);

  Result<CommitSummary> summarise(ObjectReader& reader, const Commit& commit);

  // An inspector that caches each commit's summary for summarise(). It borrows the table.
  CommitInspector summary_keeper();

  // Caches the summaries of these commits, using all cores.
  Status prepare_summaries(ObjectReader& reader, Commit::List commits);

  // False only if a Bloom filter proves that the key's path is the same as in the first parent.
  bool may_have_changed(const Commit& commit, const BloomKey& key) const;

  // Null if there is none.
  const HistoryIndex* history_index() const { return index_.get(); }
  // True while commits come from that.
  bool is_reading_index() const { return is_reading_index_.load(std::memory_order_relaxed); }
  // The segment that has a loaded commit's changes from its first parent, or null.
  const Segment* segment_with_changes(const Commit& commit) const {
    return index_ && index_->knows_changes_of(commit.indexed()) && !commit.at_shallow_cut()
               ? commit.segment_
               : nullptr;
  }

  const LazyCommitGraph& graph() const { return graph_; }
  size_t memory() const;

 private:
  Status fetch(ObjectReader& reader, const Commit& commit, const CommitInspector& inspector);
  CommitSummary summary_of(std::string_view commit) const;
  void keep(const Commit& commit, const CommitSummary& summary);
  void fetch_from_index(const Commit& commit);
  bool fetch_from_graph(const Commit& commit);
  static std::optional<uint32_t> graph_position(const Commit& commit, const CommitGraph& graph);

  const Commit& intern(const ObjectId& id) REQUIRES(lock_);
  const Commit& intern(IndexedCommit indexed) REQUIRES(lock_);
  Commit& append() REQUIRES(lock_);
  void publish(const Commit& commit, const ObjectId& tree, uint64_t date, Commit::List parents)
      REQUIRES(lock_);
  void publish(const Commit& commit, uint64_t date, Commit::List parents) REQUIRES(lock_);

  const HashSet<ObjectId> shallow_cuts_;
  const bool keeps_authors_;
  const std::shared_ptr<const HistoryIndex> index_;
  std::atomic<bool> is_reading_index_ = false;
  LazyCommitGraph graph_;
  mutable SpinLock lock_;
  Arena arena_ GUARDED_BY(lock_);
  uint32_t size_ GUARDED_BY(lock_) = 0;
  // A commit is found by its number if the history index has it, and otherwise by its id.
  std::deque<GrowingArray<const Commit*>> by_number_ GUARDED_BY(lock_);
  IndexTable by_id_ GUARDED_BY(lock_);
  std::vector<const Commit*> unindexed_ GUARDED_BY(lock_);
  std::vector<uint32_t> parent_numbers_ GUARDED_BY(lock_);
  CommitGraph::Commit graph_row_ GUARDED_BY(lock_);
};

}  // namespace fossick
