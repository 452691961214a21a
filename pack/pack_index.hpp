#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/id_table.hpp"
#include "base/object_id.hpp"
#include "base/result.hpp"

namespace fossick {

// A view of a pack's `.idx` file, version 1 or 2. An object's position is its rank in id order.
class PackIndex {
 public:
  // Checks that every table lies within `bytes`, which must outlive the index.
  static Result<PackIndex> parse(std::string_view bytes, HashKind hash);

  const IdTable& ids() const { return ids_; }
  uint32_t size() const { return ids_.size(); }

  // The offset of the object's entry in the pack. A damaged index may give 0, which no entry has.
  uint64_t offset_at(uint32_t position) const {
    const uint32_t offset = load_be32(offsets_, position * offset_stride_);
    return has_crcs() && offset >= kLargeOffsetFlag ? large_offset(offset - kLargeOffsetFlag)
                                                    : offset;
  }

  // Calls on_found(index, position) for each of `offsets` that begins an entry, in one pass over
  // the index. `offsets` has no duplicates.
  void find_offsets(std::span<const uint64_t> offsets,
                    FunctionRef<void(size_t, uint32_t)> on_found) const;

  // Version 2 holds the CRC-32 of each entry's stored bytes.
  bool has_crcs() const { return !crcs_.empty(); }
  uint32_t crc_at(uint32_t position) const { return load_be32(crcs_, size_t{position} * 4); }

 private:
  static constexpr uint32_t kLargeOffsetFlag = 1U << 31;

  explicit PackIndex(const IdTable& ids) : ids_(ids) {}
  uint64_t large_offset(size_t index) const;

  IdTable ids_;
  std::string_view crcs_;
  std::string_view offsets_;
  size_t offset_stride_ = 4;
  std::string_view large_offsets_;
};

}  // namespace fossick
