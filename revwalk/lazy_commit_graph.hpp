#pragma once

#include <atomic>
#include <optional>

#include "odb/commit_graph.hpp"
#include "odb/object_reader.hpp"
#include "odb/repository.hpp"

namespace fossick {

// Starts using the commit-graph only once it pays off. The graph must be hashed first, which is put
// off until inflating commits has cost as much. A damaged one is never used. Thread-safe.
class LazyCommitGraph {
 public:
  // The `.gitmodules` of `pin` tells whether git left submodules out of its Bloom filters.
  LazyCommitGraph(const Repository& repository, const ObjectId& pin, bool is_shallow);

  // Null until the graph is in use.
  const CommitGraph* get() const { return trusted_.load(std::memory_order_acquire); }
  bool has_commits() const { return get() != nullptr && get()->has_reliable_dates(); }
  bool has_filters() const { return get() != nullptr && filters_trusted_; }

  void count_inflated_commit(ObjectReader& reader);

  // Opens and verifies the graph now, for diagnostics. The error says why it would not be used.
  // Unlike the other functions, it is not thread-safe.
  Status check_now(ObjectReader& reader);

 private:
  Status open();
  Status verify(ObjectReader& reader);
  Result<bool> pin_hides_submodule_changes(ObjectReader& reader) const;

  const Repository& repository_;
  const ObjectId pin_;
  const bool is_shallow_;
  std::atomic<size_t> inflated_ = 0;
  // When inflated_ passes this, one thread swaps in SIZE_MAX and alone may write the members below.
  std::atomic<size_t> next_review_;
  std::optional<CommitGraph> opened_;
  bool filters_trusted_ = false;
  std::atomic<const CommitGraph*> trusted_ = nullptr;
};

}  // namespace fossick
