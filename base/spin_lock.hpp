#pragma once

#include <atomic>
#include <thread>

namespace fossick {

// Guards sections far shorter than the system call that a contended std::mutex would make.
class SpinLock {
 public:
  void lock() {
    constexpr unsigned kSpinsBeforeYield = 1000;
    while (locked_.exchange(true, std::memory_order_acquire)) {
      for (unsigned spins = 0; locked_.load(std::memory_order_relaxed); ++spins) {
        if (spins >= kSpinsBeforeYield) std::this_thread::yield();
      }
    }
  }

  void unlock() { locked_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> locked_ = false;
};

}  // namespace fossick
