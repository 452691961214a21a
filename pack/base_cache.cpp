#include "pack/base_cache.hpp"

#include "base/scope_exit.hpp"

namespace fossick {

size_t BaseCache::cost(const Value& value) {
  constexpr size_t kBookkeepingBytes = 192;
  return value.object.bytes.size() + kBookkeepingBytes;
}

std::optional<BaseCache::Value> BaseCache::find(Key key) {
  const Lock guard(lock_);
  const auto slot = slots_.find(key);
  if (slot == slots_.end()) return std::nullopt;
  slot.value().used_again = true;
  return slot->second.value;
}

void BaseCache::insert(Key key, const Value& value) {
  if (cost(value) > max_bytes_) return;
  std::optional<Value> evicted;  // Declared first, so that it is freed outside the lock.
  const Lock guard(lock_);
  const auto [slot, is_new] = slots_.try_emplace(key, value);
  if (is_new) {
    const ScopeExit undo([&] {
      lock_.assert_held();
      if (by_age_.empty() || by_age_.back() != key) slots_.erase(slot);  // push_back() threw.
    });
    by_age_.push_back(key);
  } else {
    bytes_ -= cost(std::exchange(slot.value().value, value));
  }
  bytes_ += cost(value);
  constexpr size_t kFewestObjects = 6;
  const size_t growth = is_new && evicted_place(key) == fingerprint(key) ? cost(value) / 8 : 0;
  capacity_ = std::min(max_bytes_, std::max(capacity_ + growth, kFewestObjects * cost(value)));
  while (bytes_ > capacity_) evicted = evict_one();
}

// Evicts the oldest object. If it was used again, it moves to the back of the queue instead.
std::optional<BaseCache::Value> BaseCache::evict_one() {
  const Key key = by_age_.front();
  const auto slot = slots_.find(key);
  const bool stays = std::exchange(slot.value().used_again, false);
  if (stays) by_age_.push_back(key);
  by_age_.pop_front();
  if (stays) return std::nullopt;
  Value value = std::move(slot.value().value);
  bytes_ -= cost(value);
  slots_.erase(slot);
  evicted_place(key) = fingerprint(key);
  return value;
}

}  // namespace fossick
