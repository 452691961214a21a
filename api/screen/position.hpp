// A position says where a page begins within a query's result. Each tool has a struct of whole
// numbers for it, all zero on the first page. Cursors and refusals hold it packed.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace fossick {

using PackedPosition = std::array<uint64_t, 6>;

template <class Position>
PackedPosition pack_position(const Position& position) {
  static_assert(sizeof(Position) <= sizeof(PackedPosition));
  static_assert(std::has_unique_object_representations_v<Position>, "padding would enter cursors");
  PackedPosition packed{};
  std::memcpy(packed.data(), &position, sizeof(Position));
  return packed;
}

template <class Position>
Position unpack_position(const PackedPosition& packed) {
  Position position;
  std::memcpy(static_cast<void*>(&position), packed.data(), sizeof(Position));
  return position;
}

}  // namespace fossick
