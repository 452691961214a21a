#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "odb/object_reader.hpp"

namespace fossick {

// Makes the costly items of a list, such as patches, on all cores and a little ahead of the pages
// that serve them. The further a caller reads, the further ahead it works. `Item` has memory().
template <class Item>
class Prefetch {
 public:
  // Returns nullopt for an index that turns out to have nothing to serve. Thread-safe.
  using Make = std::function<Result<std::optional<Item>>(ObjectReader&, size_t index)>;

  struct Found {
    size_t index = 0;
    std::shared_ptr<const Item> item;  // Null if there is none; `index` is then the end.
  };

  explicit Prefetch(Make make) : make_(std::move(make)) {}

  // The list may grow between calls.
  void resize(size_t size) { size_ = size; }

  // The first item from `index` on, and before `end`. On failure, `index` is the one that failed.
  Result<Found> find(ObjectReader& reader, size_t& index, size_t end) {
    for (; index < end; ++index) {
      if (!is_made(index)) make_ahead(reader, index);
      Slot& slot = slots_[index - first_];
      if (!slot.is_made) slot = TRY(make_slot(reader, index));
      if (slot.item) return Found{index, slot.item};
    }
    return Found{end};
  }

  // An index that fails counts as an item, since the page that reaches it has something to say.
  Result<bool> has_any(ObjectReader& reader, size_t index, size_t end) {
    const Result<Found> found = find(reader, index, end);
    if (found.ok()) return found->item != nullptr;
    if (found.error().is_interruption()) return found.error();
    return true;
  }

  size_t memory() const { return bytes_; }

 private:
  struct Slot {
    bool is_made = false;
    std::shared_ptr<const Item> item;
  };

  bool is_made(size_t index) const {
    return index >= first_ && index - first_ < slots_.size() && slots_[index - first_].is_made;
  }

  Result<Slot> make_slot(ObjectReader& reader, size_t index) {
    std::optional<Item> item = TRY(make_(reader, index));
    if (!item) return Slot{true};
    bytes_ += item->memory();
    return Slot{true, std::make_shared<const Item>(std::move(*item))};
  }

  // Failures are left for find() to meet again.
  void make_ahead(ObjectReader& reader, size_t index) {
    constexpr size_t kMaxBytes = 8 * kMiB;
    constexpr size_t kMaxCount = 4096;
    const bool failed_before = index >= first_ && index < tried_until_;
    if (failed_before) return;
    if (index < first_ || index > first_ + slots_.size()) {
      slots_.clear();
      first_ = index;
    }
    // The one before stays, as a page looks past the item that the next page begins with.
    for (; first_ + 1 < index; ++first_) slots_.pop_front();
    count_ = std::min(4 * count_, kMaxCount);
    const size_t count = std::min(count_, size_ - index);
    slots_.resize(std::max(slots_.size(), index - first_ + count));
    bytes_ = 0;
    for (const Slot& slot : slots_) bytes_ += slot.item ? slot.item->memory() : 0;

    ObjectReader hurried = reader.fork(reader.deadline().halfway());
    std::atomic<size_t> first_skipped = index + count;
    const Status status =
        hurried.for_each(count, 1 + count / 128, [&](ObjectReader& own, size_t i) {
          Slot& slot = slots_[index - first_ + i];
          if (slot.is_made) return Status();
          if (bytes_ > kMaxBytes && i > 0) {
            first_skipped = std::min(first_skipped.load(), index + i);
          } else if (Result<Slot> made = make_slot(own, index + i); made.ok()) {
            slot = made.take();
          }
          return Status();
        });
    tried_until_ = status.ok() ? first_skipped.load() : index;
  }

  Make make_;
  size_t size_ = 0;
  size_t first_ = 0;  // The index of the first slot.
  std::deque<Slot> slots_;
  size_t tried_until_ = 0;
  size_t count_ = 2;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace fossick
