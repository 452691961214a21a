// Locks, annotated so that clang can check that guarded data is used only under its lock.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/deadline.hpp"

#ifdef __clang__
#define LOCK_ANNOTATION(...) __attribute__((__VA_ARGS__))
#else
#define LOCK_ANNOTATION(...)
#endif

#define GUARDED_BY(mutex) LOCK_ANNOTATION(guarded_by(mutex))
#define REQUIRES(mutex) LOCK_ANNOTATION(requires_capability(mutex))

namespace fossick {

template <class Native>
class LOCK_ANNOTATION(capability("mutex")) BasicMutex : public Native {
 public:
  // Tells clang that the lock is held. Lambdas need this, since clang checks each function alone.
  void assert_held() const LOCK_ANNOTATION(assert_capability()) {}
};

class Spinning {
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

using Mutex = BasicMutex<std::mutex>;
// For critical sections far shorter than the system call that a contended Mutex would make.
using SpinLock = BasicMutex<Spinning>;
// For a lock that one call may hold for a long time. Take it with lock_within().
using TimedMutex = BasicMutex<std::timed_mutex>;

// Holds a lock until the end of the scope.
template <class AnyMutex>
class LOCK_ANNOTATION(scoped_lockable) Lock {
 public:
  explicit Lock(AnyMutex& mutex) LOCK_ANNOTATION(acquire_capability(mutex)) : lock_(mutex) {}
  Lock(AnyMutex& mutex, std::adopt_lock_t tag) LOCK_ANNOTATION(acquire_capability(mutex))
      : lock_(mutex, tag) {}
  ~Lock() LOCK_ANNOTATION(release_capability()) = default;

 private:
  std::unique_lock<AnyMutex> lock_;
};

// Lets go of a held lock until the end of the scope.
template <class AnyMutex>
class LOCK_ANNOTATION(scoped_lockable) Unlock {
 public:
  explicit Unlock(AnyMutex& mutex) LOCK_ANNOTATION(release_capability(mutex)) : mutex_(mutex) {
    mutex.unlock();
  }
  Unlock(const Unlock&) = delete;
  Unlock& operator=(const Unlock&) = delete;
  ~Unlock() LOCK_ANNOTATION(release_capability()) { mutex_.lock(); }

 private:
  AnyMutex& mutex_;
};

// Locks `mutex` unless the deadline passes first. On success, adopt it with a Lock.
inline Status lock_within(const Deadline& deadline, TimedMutex& mutex) {
  // Use the system clock, because ThreadSanitizer does not see waits on the steady clock.
  constexpr std::chrono::milliseconds kPoll(5);
  while (!mutex.try_lock_until(std::chrono::system_clock::now() + kPoll)) TRY(deadline.check());
  return {};
}

// Pass the mutex itself to wait(), in a loop that tests the condition.
using Condition = std::condition_variable_any;

}  // namespace fossick
