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

  explicit Prefetch(Make make) : make_(std::move(make)) {}

  // The list may grow between calls.
  void resize(size_t size) { size_ = size; }

  // Moves `index` to the first item from there on, and before `end`, and returns that; null if
  // there is none. On failure, `index` is the one that failed. Earlier items may then be dropped.
  Result<std::shared_ptr<const Item>> seek(ObjectReader& reader, size_t& index, size_t end) {
    for (; first_ < index && !slots_.empty(); ++first_) {
      if (slots_.front().item) bytes_ -= slots_.front().item->memory();
      slots_.pop_front();
    }
    return find(reader, index, end);
  }

  // An index that fails counts as an item, since the page that reaches it has something to say.
  Result<bool> has_any(ObjectReader& reader, size_t index, size_t end) {
    const auto found = find(reader, index, end);
    if (found.ok()) return *found != nullptr;
    if (found.error().is_interruption()) return found.error();
    return true;
  }

  size_t memory() const { return bytes_ + slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    bool was_tried = false;
    bool is_made = false;
    std::shared_ptr<const Item> item;
  };

  Result<std::shared_ptr<const Item>> find(ObjectReader& reader, size_t& index, size_t end) {
    if (index < first_ || index > first_ + slots_.size()) {
      slots_.clear();
      bytes_ = 0;
      first_ = index;
    }
    for (; index < end; ++index) {
      if (index == first_ + slots_.size() || !slots_[index - first_].was_tried)
        TRY(make_ahead(reader, index));
      Slot& slot = slots_[index - first_];
      if (!slot.is_made) TRY(make(reader, index));
      if (slot.item) return slot.item;
    }
    return nullptr;
  }

  Status make(ObjectReader& reader, size_t index) {
    Slot& slot = slots_[index - first_];
    slot.was_tried = true;
    if (std::optional<Item> item = TRY(make_(reader, index))) {
      slot.item = std::make_shared<const Item>(std::move(*item));
      bytes_ += slot.item->memory();
    }
    slot.is_made = true;
    return {};
  }

  // Fails only if interrupted. Other failures are left for find() to meet again.
  Status make_ahead(ObjectReader& reader, size_t index) {
    constexpr size_t kMaxBytes = 8 * kMiB;
    constexpr size_t kMaxCount = 4096;
    count_ = std::min(4 * count_, kMaxCount);
    const size_t count = std::min(count_, size_ - index);
    slots_.resize(std::max(slots_.size(), index - first_ + count));
    const Deadline halfway = reader.deadline().halfway();
    return reader.for_each(count, 1 + count / 128, [&](ObjectReader& own, size_t i) {
      const bool is_worth_it = i == 0 || (bytes_ <= kMaxBytes && halfway.check().ok());
      if (is_worth_it && !slots_[index - first_ + i].was_tried) std::ignore = make(own, index + i);
      return Status();
    });
  }

  Make make_;
  size_t size_ = 0;
  size_t first_ = 0;  // The index of the first slot.
  std::deque<Slot> slots_;
  size_t count_ = 2;
  std::atomic<size_t> bytes_ = 0;
};

}  // namespace fossick
