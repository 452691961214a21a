#pragma once

#include <deque>

#include "base/scope_exit.hpp"
#include "odb/object_reader.hpp"

namespace fossick {

// Makes a list's costly items, such as patches, for one caller who asks for them mostly in order.
// Workers make the next items in the pool's spare time, even between pages, and go further ahead
// the more the caller has taken. Declare it after everything `make` uses. `Item` needs memory().
template <class Item>
class ReadAhead {
 public:
  // Returns nullopt for an index that turns out to have no item. Must be thread-safe.
  using Make = std::function<Result<std::optional<Item>>(ObjectReader&, size_t index)>;

  explicit ReadAhead(Make make) : make_(std::move(make)) {}

  // The list may grow between calls.
  void resize(size_t size) { size_ = size; }

  // Stops the workers until an item is asked for. Call it before changing what `make` uses.
  void pause() { job_.stop(); }

  // Marks where a page begins. The page's items are kept unless they take too much memory, so that
  // a retry after a timeout need not make them again.
  void begin_page(size_t index) { page_start_ = index; }

  // Drops all items. The next item to be made is at `index`.
  void restart_at(size_t index) {
    pause();
    const Lock lock(lock_);
    slots_.clear();
    bytes_ = 0;
    first_ = index;
  }

  // Returns the first item in [index, end) and moves `index` to it, or returns null if there is
  // none. The item is valid until the next seek(). On failure, `index` is at the item that failed,
  // and a retry may succeed.
  Result<const Item*> seek(ObjectReader& reader, size_t& index, size_t end) {
    drop_before(index);
    return find(reader, index, end);
  }

  // True if [index, end) has an item. `index` follows that of the last seek(), if any. An item that
  // fails counts too, since the page that reaches it must report the error.
  Result<bool> has_any(ObjectReader& reader, size_t index, size_t end) {
    const Result<const Item*> found = find(reader, index, end);
    if (!found.ok() && found.error().is_interruption()) return found.error();
    return !found.ok() || *found != nullptr;
  }

  size_t memory() const {
    const Lock lock(lock_);
    return bytes_ + slots_.size() * sizeof(Slot);
  }

 private:
  static constexpr size_t kMaxBytesAhead = 8 * kMiB;
  static constexpr size_t kMaxItemsAhead = 4096;

  // A thread claims a slot, then either makes its item (kMade) or leaves it to the caller (kLeft).
  enum class State : uint8_t { kClaimed, kLeft, kMade };
  struct Slot {
    State state = State::kClaimed;
    std::unique_ptr<const Item> item;
  };

  Result<const Item*> find(ObjectReader& reader, size_t& index, size_t end) {
    for (; index < end; ++index) {
      if (!is_within_reach(index)) restart_at(index);
      Result<const Item*> item = get(reader, index);
      if (!item.ok() && item.error().is_interruption()) pause();
      if (!item.ok() || *item != nullptr) return item;
    }
    return nullptr;
  }

  bool is_within_reach(size_t index) const {
    const Lock lock(lock_);
    return index >= first_ && index <= unclaimed();
  }

  void drop_before(size_t index) {
    const Lock lock(lock_);
    for (; first_ < index && !slots_.empty() && slots_.front().state != State::kClaimed; ++first_) {
      if (first_ >= page_start_ && bytes_ < kMaxBytesAhead / 2) return;
      if (const auto& item = slots_.front().item) bytes_ -= item->memory();
      slots_.pop_front();
    }
  }

  Result<const Item*> get(ObjectReader& reader, size_t index) {
    constexpr std::chrono::milliseconds kPoll(5);
    const Lock lock(lock_);
    lead_ = std::min(lead_ + 2, kMaxItemsAhead);
    horizon_ = std::min(size_, index + lead_);
    start_workers(reader);
    while (index == unclaimed() || slot(index).state == State::kClaimed) {
      TRY(reader.deadline().check());
      if (index == unclaimed() || has_room()) {
        const Deadline halfway = reader.deadline().halfway();
        make_run(reader, [&halfway] { return halfway.check().ok(); });
      } else {
        changed_.wait_for(lock_, kPoll);
      }
    }
    if (slot(index).state == State::kLeft) {
      TRY(reader.deadline().check());
      TRY(make(reader, index));
    }
    return slot(index).item.get();
  }

  Slot& slot(size_t index) REQUIRES(lock_) { return slots_[index - first_]; }
  size_t unclaimed() const REQUIRES(lock_) { return first_ + slots_.size(); }
  bool has_room() const REQUIRES(lock_) {
    return unclaimed() < horizon_ && bytes_ < kMaxBytesAhead;
  }

  // Waking a thread is slow, so add a worker only if there is plenty of work for it.
  void start_workers(const ObjectReader& reader) REQUIRES(lock_) {
    const size_t room = horizon_ - std::min(horizon_, unclaimed());
    if (job_.workers() >= reader.pool().max_helpers() || room < job_.workers() + 2 ||
        (room < lead_ / 4 && horizon_ < size_) || bytes_ > kMaxBytesAhead / 4 * 3) {
      return;
    }
    const Unlock unlock(lock_);
    reader.work_in_background(job_, reader.deadline(), [this](ObjectReader& own) {
      const auto should_go_on = [&own] { return own.has_spare_time(); };
      const Lock lock(lock_);
      while (has_room() && should_go_on()) make_run(own, should_go_on);
    });
  }

  // Claims and makes several adjacent items, since neighbours often share blobs.
  void make_run(ObjectReader& reader, FunctionRef<bool()> should_go_on) REQUIRES(lock_) {
    size_t index = unclaimed();
    const size_t end = index + 1 + (horizon_ - index) / 128;
    slots_.resize(end - first_);
    const ScopeExit leave_rest([&] {
      lock_.assert_held();
      for (; index < end; ++index) slot(index).state = State::kLeft;
      changed_.notify_all();
    });
    do {
      if (!make(reader, index).ok()) slot(index).state = State::kLeft;
    } while (++index < end && bytes_ < kMaxBytesAhead && should_go_on());
  }

  Status make(ObjectReader& reader, size_t index) REQUIRES(lock_) {
    std::unique_ptr<const Item> item;
    {
      const Unlock unlock(lock_);
      if (auto made = TRY(make_(reader, index)))
        item = std::make_unique<const Item>(std::move(*made));
    }
    if (item) bytes_ += item->memory();
    slot(index) = {State::kMade, std::move(item)};
    return {};
  }

  const Make make_;
  size_t size_ = 0;
  size_t page_start_ = SIZE_MAX;
  size_t lead_ = 4;  // How many items beyond the last one asked for may be made.
  Condition changed_;
  mutable SpinLock lock_;
  std::deque<Slot> slots_ GUARDED_BY(lock_);
  size_t first_ GUARDED_BY(lock_) = 0;    // The index of the first slot.
  size_t horizon_ GUARDED_BY(lock_) = 0;  // Items from this index on are not claimed.
  size_t bytes_ GUARDED_BY(lock_) = 0;
  BackgroundJob job_;
};

}  // namespace fossick
