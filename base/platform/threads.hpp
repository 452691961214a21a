#pragma once

#include <pthread.h>

#include <functional>
#include <memory>
#include <optional>

namespace fossick {

// A running thread, which is joined when this is destroyed. Its stack is far smaller than the
// system's default, so that dozens fit under a limit on address space.
class Thread {
 public:
  // Returns null if the system has no thread to give. `task` must not throw.
  static std::unique_ptr<Thread> start(std::function<void()> task);

  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;
  ~Thread();

 private:
  explicit Thread(std::function<void()> task) : task_(std::move(task)) {}

  std::function<void()> task_;
  std::optional<pthread_t> handle_;
};

}  // namespace fossick
