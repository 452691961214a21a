#include "base/platform/threads.hpp"

#include "base/bytes.hpp"

namespace fossick {

std::unique_ptr<Thread> Thread::start(std::function<void()> task) {
  constexpr size_t kStackBytes = kMiB;
  std::unique_ptr<Thread> thread(new Thread(std::move(task)));
  const auto run = [](void* self) noexcept -> void* {
    static_cast<Thread*>(self)->task_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  if (pthread_t handle{}; pthread_create(&handle, &attributes, run, thread.get()) == 0)
    thread->handle_ = handle;
  pthread_attr_destroy(&attributes);
  return thread->handle_ ? std::move(thread) : nullptr;
}

Thread::~Thread() {
  if (handle_) pthread_join(*handle_, nullptr);
}

}  // namespace fossick
