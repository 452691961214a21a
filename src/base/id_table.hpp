#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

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

  // Tables of four bytes a position that a lookup goes on to read. It starts fetching them early.
  void set_companions(std::string_view first, std::string_view second) {
    companions_ = {first, second};
  }

  // The position of the first id that is not below `id`.
  uint32_t lower_bound(const ObjectId& id) const;

  std::optional<uint32_t> find(const ObjectId& id) const {
    const uint32_t position = lower_bound(id);
    if (position == size_ || raw_at(position) != id.raw()) return std::nullopt;
    return position;
  }

 private:
  void fetch_around(size_t position) const;

  std::string_view fanout_;
  std::string_view rows_;
  std::array<std::string_view, 2> companions_;
  size_t id_size_ = 0;
  size_t stride_ = 0;
  uint32_t size_ = 0;
};

}  // namespace fossick
