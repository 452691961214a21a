// Flat hash containers. Inserting invalidates references to elements.
#pragma once

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include <cstdint>
#include <functional>

namespace fossick {

// Spreads the bits of a number over the low bits of the result.
constexpr size_t mix_bits(uint64_t number) {
  number *= 0x9e3779b97f4a7c15;
  return number ^ number >> 32;
}

// std::hash leaves integers unchanged, which makes them collide in a power-of-two table.
template <class Key>
struct MixingHash {
  size_t operator()(const Key& key) const { return mix_bits(std::hash<Key>()(key)); }
};

template <class Key, class Value, class Hash = MixingHash<Key>>
using HashMap = tsl::robin_map<Key, Value, Hash>;

template <class Key, class Hash = MixingHash<Key>>
using HashSet = tsl::robin_set<Key, Hash>;

// The heap bytes of a container's own storage, for cache accounting.
template <class Table>
size_t table_memory(const Table& table) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may well be pointers.
  return table.bucket_count() * (sizeof(typename Table::value_type) + sizeof(size_t));
}

template <class Vector>
size_t vector_memory(const Vector& vector) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may well be pointers.
  return vector.capacity() * sizeof(typename Vector::value_type);
}

}  // namespace fossick
