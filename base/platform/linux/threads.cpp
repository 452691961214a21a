#include "base/platform/threads.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>

#include "base/bytes.hpp"

namespace fossick {
namespace {

// Linux may start a thread on its busy parent's core, and leave it there for milliseconds although
// another core is idle. Move the thread off `core` once, then restore its affinity.
void leave_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    return;
  cpu_set_t others = allowed;
  CPU_CLR(static_cast<size_t>(core), &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof allowed, &allowed);
}

struct PosixThread final : Thread {
  ~PosixThread() override {
    if (is_started) pthread_join(handle, nullptr);
  }

  static void* run(void* address) noexcept {
    const auto& self = *static_cast<const PosixThread*>(address);
    leave_core(self.parent_core);
    self.task();
    return nullptr;
  }

  std::function<void()> task;
  int parent_core = sched_getcpu();
  pthread_t handle{};
  bool is_started = false;
};

}  // namespace

void lower_thread_priority() { setpriority(PRIO_PROCESS, 0, PRIO_MAX - 1); }

size_t usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0
             ? static_cast<size_t>(CPU_COUNT(&allowed))
             : 1;
}

std::unique_ptr<Thread> start_thread(std::function<void()> task) {
  auto thread = std::make_unique<PosixThread>();
  thread->task = std::move(task);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kMiB);
  thread->is_started =
      pthread_create(&thread->handle, &attributes, PosixThread::run, thread.get()) == 0;
  pthread_attr_destroy(&attributes);
  sched_yield();  // Lets the new thread run leave_core().
  return thread->is_started ? std::move(thread) : nullptr;
}

}  // namespace fossick
