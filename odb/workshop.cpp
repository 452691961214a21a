#include "odb/workshop.hpp"

#include <algorithm>

#include "base/scope_exit.hpp"

namespace fossick {
namespace {

constexpr size_t kMaxBytesAhead = 8 * kMiB;
constexpr size_t kMaxItemsAhead = 4096;

}  // namespace

void Workshop::resize(size_t size) {
  const Lock lock(lock_);
  size_ = size;
}

Result<std::shared_ptr<const void>> Workshop::get(ObjectReader& reader, size_t index) {
  Lock lock(lock_);
  const Status status = await(reader, lock, index);
  if (status.ok()) return slot(index).item.value;
  if (status.error().is_interruption()) stop_helpers(lock);
  return status.error();
}

Status Workshop::await(ObjectReader& reader, Lock& lock, size_t index) {
  constexpr std::chrono::milliseconds kPoll(5);
  if (index < first_ || index > unclaimed()) restart_at(lock, index);
  lead_ = std::min(lead_ + 2, kMaxItemsAhead);
  horizon_ = std::min(size_, index + lead_);
  summon_helpers(reader, lock);

  while (index == unclaimed() || slot(index).state == Slot::State::kClaimed) {
    TRY(reader.deadline().check());
    if (index == unclaimed() || has_room()) {
      const Deadline halfway = reader.deadline().halfway();
      make_run(reader, lock, [&] { return halfway.check().ok(); });
    } else {
      changed_.wait_for(lock, kPoll);
    }
  }
  if (slot(index).state == Slot::State::kLeft) {
    TRY(reader.deadline().check());
    TRY(make(reader, lock, index));
  }
  return {};
}

void Workshop::drop_before(size_t index) {
  Lock lock(lock_);
  while (first_ < index && !slots_.empty() && slots_.front().state != Slot::State::kClaimed) {
    bytes_ -= slots_.front().item.bytes;
    slots_.pop_front();
    ++first_;
  }
}

void Workshop::pause() {
  Lock lock(lock_);
  stop_helpers(lock);
}

void Workshop::clear() {
  Lock lock(lock_);
  restart_at(lock, 0);
}

void Workshop::restart_at(Lock& lock, size_t index) {
  stop_helpers(lock);
  slots_.clear();
  bytes_ = 0;
  first_ = index;
}

size_t Workshop::memory() const {
  const Lock lock(lock_);
  return bytes_ + slots_.size() * sizeof(Slot);
}

bool Workshop::has_room() const { return unclaimed() < horizon_ && bytes_ < kMaxBytesAhead; }

// Waking a thread is slow, so there must be room for a good deal of work.
void Workshop::summon_helpers(const ObjectReader& reader, Lock& lock) {
  WorkerPool& pool = reader.pool();
  const size_t room = horizon_ - std::min(horizon_, unclaimed());
  if (summoned_ >= pool.max_helpers() || room < summoned_ + 2 ||
      (room < lead_ / 4 && horizon_ < size_) || bytes_ > kMaxBytesAhead / 4 * 3) {
    return;
  }
  ++summoned_;
  lock.unlock();
  pool.run_in_spare_time([self = shared_from_this(), &store = reader.store(), &pool,
                          deadline = reader.deadline().cancelled_by(is_pausing_)] {
    ObjectReader own(store, pool, deadline);
    self->help(own);
  });
  lock.lock();
}

void Workshop::stop_helpers(Lock& lock) {
  horizon_ = 0;
  is_pausing_ = true;
  changed_.wait(lock, [this] { return helping_ == 0; });
  is_pausing_ = false;
}

void Workshop::help(ObjectReader& reader) {
  const auto should_go_on = [&reader] {
    return !reader.pool().has_work_waiting() && reader.deadline().check().ok();
  };
  Lock lock(lock_);
  ++helping_;
  const ScopeExit leave([this] {
    --helping_;
    --summoned_;
    changed_.notify_all();
  });
  while (has_room() && should_go_on()) make_run(reader, lock, should_go_on);
}

// Neighbours often share blobs, so a thread claims several. Failures are left for get() to meet.
void Workshop::make_run(ObjectReader& reader, Lock& lock, FunctionRef<bool()> should_go_on) {
  size_t index = unclaimed();
  const size_t end = index + 1 + (horizon_ - index) / 128;
  slots_.resize(end - first_);
  const ScopeExit leave_rest([&] {
    for (; index < end; ++index) slot(index).state = Slot::State::kLeft;
    changed_.notify_all();
  });
  do {
    if (!make(reader, lock, index).ok()) slot(index).state = Slot::State::kLeft;
  } while (++index < end && bytes_ < kMaxBytesAhead && should_go_on());
}

Status Workshop::make(ObjectReader& reader, Lock& lock, size_t index) {
  Item item = TRY([&] {
    lock.unlock();
    const ScopeExit lock_again([&lock] { lock.lock(); });
    return make_(reader, index);
  }());
  bytes_ += item.bytes;
  slot(index) = {Slot::State::kMade, std::move(item)};
  return {};
}

}  // namespace fossick
