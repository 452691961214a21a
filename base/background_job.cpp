#include "base/background_job.hpp"

#include "base/scope_exit.hpp"

namespace fossick {

void BackgroundJob::add_worker(WorkerPool& pool, const Deadline& deadline,
                               std::function<void(const Deadline&)> work) {
  if (!state_) state_ = std::make_shared<State>();
  ++state_->workers;
  pool.run_in_spare_time([state = state_, deadline = deadline.cancelled_by(state_->is_stopped),
                          work = std::move(work)] {
    const Lock lock(state->mutex);
    if (state->is_stopped) return;
    ++state->running;
    const ScopeExit leave([&state] {
      state->mutex.assert_held();
      --state->running;
      --state->workers;
      state->worker_left.notify_all();
    });
    const Unlock unlock(state->mutex);
    work(deadline);
  });
}

void BackgroundJob::stop() {
  const std::shared_ptr<State> state = std::move(state_);
  if (!state) return;
  const Lock lock(state->mutex);
  state->is_stopped = true;
  while (state->running > 0) state->worker_left.wait(state->mutex);
}

}  // namespace fossick
