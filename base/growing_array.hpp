#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>

#include "base/lazy.hpp"

namespace fossick {

// An array with an element for every 32-bit index. Segments double in size and are allocated on
// first use. Elements never move, so threads may use atomic elements while the array grows.
template <class T>
class GrowingArray {
 public:
  T& operator[](uint32_t index) const {
    const size_t shifted = index + kFirstSize;
    const size_t size = std::bit_floor(shifted);
    const auto& segment = segments_[static_cast<size_t>(std::countr_zero(size / kFirstSize))];
    return (**segment.get([size] { return std::make_unique<T[]>(size); }))[shifted - size];
  }

  size_t memory() const {
    size_t elements = 0;
    for (size_t i = 0; i < segments_.size(); ++i) {
      if (segments_[i].peek() != nullptr) elements += kFirstSize << i;
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may well be pointers.
    return elements * sizeof(T);
  }

 private:
  static constexpr size_t kFirstSize = 1024;

  std::array<Lazy<std::unique_ptr<T[]>>, 23> segments_;
};

}  // namespace fossick
