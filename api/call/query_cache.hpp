#pragma once

#include <memory>
#include <string>

#include "api/call/cursors.hpp"
#include "api/call/lru_map.hpp"
#include "base/mutex.hpp"

namespace fossick {

// Keeps what calls have worked out, within a bound: the table of commits, and the queries that
// point into it. What is dropped is computed again when it is needed. Thread-safe.
class QueryCache {
 public:
  // `repository` must outlive the cache.
  QueryCache(const Repository& repository, size_t max_bytes)
      : repository_(repository), max_bytes_(max_bytes) {}

  std::shared_ptr<ScopedCommits> commits_of(const std::shared_ptr<const Scope>& scope);

  // Drops all that was worked out with another index. It may be null.
  void use_index(std::shared_ptr<const HistoryIndex> index);
  std::shared_ptr<const HistoryIndex> index() const;

  // Has the cursor's query fill a page, opening it if need be. Calls on one query take turns.
  Answer<std::optional<PackedPosition>> fill(Call& call, const Cursor& cursor, Reply& reply);

 private:
  struct Slot {
    TimedMutex mutex;  // Guards the next two.
    std::shared_ptr<ScopedCommits> commits;
    std::shared_ptr<const Attributes> attributes;  // Those that the query has gone by.
    std::unique_ptr<Query> query;
  };
  struct Entry {
    std::shared_ptr<Slot> slot;
    size_t bytes = 0;
  };

  void account(const std::string& key, const Slot& slot, bool was_interrupted);

  const Repository& repository_;
  const size_t max_bytes_;
  mutable Mutex mutex_;
  std::shared_ptr<const HistoryIndex> index_ GUARDED_BY(mutex_);
  std::shared_ptr<ScopedCommits> commits_ GUARDED_BY(mutex_);
  LruMap<Entry> entries_ GUARDED_BY(mutex_);
  size_t bytes_ GUARDED_BY(mutex_) = 0;
};

}  // namespace fossick
