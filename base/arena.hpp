#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace fossick {

// Memory for many small objects that never move and are all freed together. Not thread-safe.
class Arena {
 public:
  // The elements are default-initialised.
  template <class T>
    requires std::is_trivially_destructible_v<T>
  std::span<T> make_array(size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may well be pointers.
    T* first = static_cast<T*>(allocate(count * sizeof(T), alignof(T)));
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

  template <class T>
  T& make() {
    return make_array<T>(1).front();
  }

  template <class T>
  std::span<const T> copy(std::span<const T> values) {
    const std::span<T> copies = make_array<T>(values.size());
    std::ranges::copy(values, copies.begin());
    return copies;
  }

  size_t memory() const { return reserved_; }

 private:
  void* allocate(size_t size, size_t alignment) {
    constexpr size_t kSmallestBlock = 4096;
    constexpr size_t kLargestBlock = 1 << 20;
    if (std::align(alignment, size, next_, left_) == nullptr) {
      const size_t block = std::max(size, std::clamp(reserved_, kSmallestBlock, kLargestBlock));
      next_ = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(block)).get();
      left_ = block;
      reserved_ += left_;
    }
    left_ -= size;
    return std::exchange(next_, static_cast<std::byte*>(next_) + size);
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  void* next_ = nullptr;
  size_t left_ = 0;
  size_t reserved_ = 0;
};

}  // namespace fossick
