#include "api/call/query_cache.hpp"

namespace fossick {

std::shared_ptr<ScopedCommits> QueryCache::commits_of(const std::shared_ptr<const Scope>& scope) {
  const Lock lock(mutex_);
  if (commits_ && commits_->scope() == scope) return commits_;
  const bool shares_table = commits_ && commits_->scope()->shallow_cuts() == scope->shallow_cuts();
  auto commits = std::make_shared<ScopedCommits>(
      scope, shares_table
                 ? commits_->table()
                 : std::make_shared<CommitTable>(repository_, scope->pin(), scope->shallow_cuts(),
                                                 scope->grants().authors, index_));
  if (!commits_ || commits_->scope()->generation() < scope->generation()) commits_ = commits;
  return commits;
}

void QueryCache::use_index(std::shared_ptr<const HistoryIndex> index) {
  LruMap<Entry> dropped;  // Declared first, so that its queries end outside the lock.
  const Lock lock(mutex_);
  index_ = std::move(index);
  commits_.reset();
  std::swap(dropped, entries_);
  bytes_ = 0;
}

std::shared_ptr<const HistoryIndex> QueryCache::index() const {
  const Lock lock(mutex_);
  return index_;
}

Answer<std::optional<PackedPosition>> QueryCache::fill(Call& call, const Cursor& cursor,
                                                       Reply& reply) {
  const ResolvedRequest& resolved = *cursor.resolved;
  const std::string key =
      resolved.tool.has_one_query ? std::string(resolved.tool.name) : resolved.key;
  const std::shared_ptr<Slot> slot = [&] {
    const Lock lock(mutex_);
    Entry& entry = entries_[key];
    if (!entry.slot) entry.slot = std::make_shared<Slot>();
    return entry.slot;
  }();
  TRY(lock_within(call.reader.deadline(), slot->mutex));
  const Lock turn(slot->mutex, std::adopt_lock);

  // The query leaves its slot meanwhile, so that an exception drops it and leaves nothing half
  // done.
  std::unique_ptr<Query> query = std::move(slot->query);
  if (slot->attributes && cursor.position == PackedPosition() &&
      !slot->attributes->is_current(call.reader))
    query.reset();
  if (!query) slot->attributes = call.attributes;
  call.attributes = slot->attributes;
  if (!query || slot->commits->scope() != resolved.scope)
    slot->commits = commits_of(resolved.scope);
  call.commits = slot->commits;
  auto next = [&]() -> Answer<std::optional<PackedPosition>> {
    if (!query) query = TRY(resolved.tool.open(call, resolved.arguments));
    return query->fill(call, *resolved.arguments, cursor.position, reply);
  }();
  slot->query = std::move(query);
  account(key, *slot, !next.ok() && next.error().is_interruption());
  return next;
}

// The query in use always stays, since dropping it would make paging quadratic.
void QueryCache::account(const std::string& key, const Slot& slot, bool was_interrupted) {
  constexpr size_t kBytesPerEntry = 4 * kKiB;
  const std::shared_ptr<CommitTable>& table = slot.commits->table();
  const Lock lock(mutex_);
  // An interrupted call's commits stay too, so that its retry gets further.
  if (commits_ && commits_->table()->memory() > max_bytes_ && !was_interrupted) commits_.reset();

  Entry* entry = entries_.find(key);
  if (entry == nullptr) return;
  const bool owns_table = !commits_ || commits_->table() != table;
  bytes_ -= entry->bytes;
  entry->bytes =
      kBytesPerEntry + (slot.query ? slot.query->memory() : 0) + (owns_table ? table->memory() : 0);
  bytes_ += entry->bytes;
  const size_t table_bytes = commits_ ? commits_->table()->memory() : 0;
  while (bytes_ + table_bytes > max_bytes_ && entries_.size() > 1)
    bytes_ -= entries_.take_oldest().bytes;
}

}  // namespace fossick
