#pragma once

#include <atomic>
#include <optional>

#include "base/mutex.hpp"
#include "base/result.hpp"

namespace fossick {

// A value that is made on first use and never changes. Thread-safe.
template <class T>
class Lazy {
 public:
  // Null until the value has been made.
  const T* peek() const { return ready_.load(std::memory_order_acquire); }

  // `make` returns a T or a Result<T>. After a failure, the next call tries again.
  template <class Make>
  Result<const T*> get(const Make& make) const {
    if (const T* value = peek()) [[likely]] {
      return value;
    }
    const Lock lock(mutex_);
    if (!value_) ready_.store(&value_.emplace(TRY(Result<T>(make()))), std::memory_order_release);
    return peek();
  }

 private:
  mutable std::atomic<const T*> ready_ = nullptr;
  mutable Mutex mutex_;
  mutable std::optional<T> value_ GUARDED_BY(mutex_);
};

}  // namespace fossick
