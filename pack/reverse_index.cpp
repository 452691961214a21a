#include "pack/reverse_index.hpp"

namespace fossick {

std::optional<ReverseIndex> ReverseIndex::parse(std::string_view bytes, const PackIndex& index) {
  constexpr size_t kRevHeaderSize = 12;
  if (!bytes.starts_with("RIDX") || bytes.size() < kRevHeaderSize + size_t{index.size()} * 4 ||
      load_be32(bytes, 4) != 1 || index.size() == 0) {
    return std::nullopt;
  }
  return ReverseIndex(bytes.substr(kRevHeaderSize), index);
}

std::optional<ReverseIndex::Extent> ReverseIndex::find(uint64_t offset) const {
  uint32_t rank = 0;
  for (uint32_t count = index_.size(); count > 1; count -= count / 2) {
    if (offset_at(rank + count / 2) <= offset) rank += count / 2;
  }
  if (offset_at(rank) != offset) return std::nullopt;
  const bool is_last = rank + 1 == index_.size();
  return Extent{position_at(rank), is_last ? std::nullopt : std::optional(offset_at(rank + 1))};
}

}  // namespace fossick
