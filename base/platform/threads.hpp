#pragma once

#include <functional>
#include <memory>

namespace fossick {

// The number of cores that this process may run on.
size_t usable_cores();

// Makes the calling thread, and those that it starts, give way to all others.
void lower_thread_priority();

// A running thread. The destructor joins it.
class Thread {
 public:
  virtual ~Thread() = default;
};

// Returns null if the system cannot start a thread. `task` must not throw. The stack is far smaller
// than the system's default, so that dozens of threads fit under a limit on address space.
std::unique_ptr<Thread> start_thread(std::function<void()> task);

}  // namespace fossick
