#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/bytes.hpp"

namespace fossick {

// A hash index over a list that the caller keeps and only appends to. A slot takes eight bytes,
// however large the elements are. is_wanted(index) says if that element is the one looked for.
class IndexTable {
 public:
  explicit IndexTable(size_t expected = 0) : slots_(std::bit_ceil(expected + expected / 2 + 2)) {}

  template <class IsWanted>
  std::optional<uint32_t> find(size_t hash, const IsWanted& is_wanted) const {
    const Slot& slot = slots_[place_of(static_cast<uint32_t>(hash), is_wanted)];
    return slot.number == 0 ? std::nullopt : std::optional(slot.number - 1);
  }

  // Returns the element's index. For a new element it first calls `append`, which may throw.
  template <class IsWanted, class Append>
  uint32_t find_or_add(size_t hash, const IsWanted& is_wanted, const Append& append) {
    if (size_ >= slots_.size() - slots_.size() / 4 - 1) [[unlikely]]
      grow();
    Slot& slot = slots_[place_of(static_cast<uint32_t>(hash), is_wanted)];
    if (slot.number == 0) {
      append();
      slot = {static_cast<uint32_t>(hash), ++size_};
    }
    return slot.number - 1;
  }

  // Prefetches where a lookup of `hash` begins.
  void prefetch(size_t hash) const { prefetch_memory(&slots_[hash & (slots_.size() - 1)]); }

  uint32_t size() const { return size_; }
  size_t memory() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t number = 0;  // The index plus one, or 0 if the slot is free.
  };

  template <class IsWanted>
  size_t place_of(uint32_t hash, const IsWanted& is_wanted) const {
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    while (slots_[at].number != 0 &&
           (slots_[at].hash != hash || !is_wanted(slots_[at].number - 1))) {
      at = (at + 1) & mask;
    }
    return at;
  }

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (slot.number != 0) slots_[place_of(slot.hash, [](uint32_t) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_;
  uint32_t size_ = 0;
};

}  // namespace fossick
