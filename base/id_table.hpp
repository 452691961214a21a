#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/object_id.hpp"
#include "base/result.hpp"

namespace fossick {

// A view of sorted ids behind a fan-out table, as pack indexes and commit-graphs store them.
// Ids that are out of order make lookups miss, and do no other harm.
class IdTable {
 public:
  static constexpr size_t kFanoutSize = size_t{256} * 4;

  // `rows` begins with the first id, and has another every `stride` bytes.
  static Result<IdTable> parse(std::string_view fanout, std::string_view rows, HashKind hash,
                               size_t stride);

  uint32_t size() const { return size_; }
  std::string_view raw_at(uint32_t position) const {
    return {&rows_[position * stride_], id_size_};
  }
  ObjectId at(uint32_t position) const { return ObjectId::from_raw(raw_at(position)); }

  bool holds(uint32_t position, const ObjectId& id) const {
    return position < size_ && at(position) == id;
  }

  // Names two parallel tables, of four bytes per id, that callers read after a lookup. Their rows
  // are prefetched with the ids.
  void set_companions(std::string_view first, std::string_view second) {
    companions_ = {first, second};
  }

  // Prefetches what a lookup of `id` will read.
  void prefetch(const ObjectId& id) const;

  // The position of the first id that is not below `id`.
  uint32_t lower_bound(const ObjectId& id) const;

  std::optional<uint32_t> find(const ObjectId& id) const {
    const uint32_t position = lower_bound(id);
    return holds(position, id) ? std::optional(position) : std::nullopt;
  }

  // Calls on_found(index, position) for each of `ids` that is in the table. Pass a few dozen at a
  // time: the lookups are interleaved, so that their cache misses overlap.
  void find_all(std::span<const ObjectId> ids, FunctionRef<void(size_t, uint32_t)> on_found) const;

 private:
  class Search;

  void prefetch_rows(size_t position, size_t radius) const;

  std::string_view fanout_;
  std::string_view rows_;
  std::array<std::string_view, 2> companions_;
  size_t id_size_ = 0;
  size_t stride_ = 0;
  uint32_t size_ = 0;
};

}  // namespace fossick
