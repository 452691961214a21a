#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "pack/pack_index.hpp"

namespace fossick {

// A view of a pack's `.rev` file, which lists the index's positions in the order of their offsets.
// It need not be trusted: damage only makes a lookup miss, or give an end that fails the CRC.
class ReverseIndex {
 public:
  struct Extent {
    uint32_t position = 0;
    std::optional<uint64_t> end;  // Absent for the pack's last entry.
  };

  // Borrows `bytes` and the file behind `index`. Returns nullopt if the two cannot belong together.
  static std::optional<ReverseIndex> parse(std::string_view bytes, const PackIndex& index);

  // The entry that begins at `offset`.
  std::optional<Extent> find(uint64_t offset) const;

 private:
  ReverseIndex(std::string_view positions, const PackIndex& index)
      : positions_(positions), index_(index) {}

  uint32_t position_at(uint32_t rank) const {
    return std::min(load_be32(positions_, size_t{rank} * 4), index_.size() - 1);
  }
  uint64_t offset_at(uint32_t rank) const { return index_.offset_at(position_at(rank)); }

  std::string_view positions_;
  PackIndex index_;
};

}  // namespace fossick
