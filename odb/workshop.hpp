#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "base/spin_lock.hpp"
#include "odb/object_reader.hpp"

namespace fossick {

// Makes numbered items for one caller who asks for them mostly in order. Helpers make the next ones
// in the pool's spare time, even between pages: the more the caller has taken, the further ahead.
// Prefetch gives the items their type.
class Workshop : public std::enable_shared_from_this<Workshop> {
 public:
  struct Item {
    std::shared_ptr<const void> value;
    size_t bytes = 0;
  };
  using Make = std::function<Result<Item>(ObjectReader&, size_t index)>;

  explicit Workshop(Make make) : make_(std::move(make)) {}

  void resize(size_t size);

  // A failure is not remembered, so that a retry may succeed. An interruption stops the helpers
  // too.
  Result<std::shared_ptr<const void>> get(ObjectReader& reader, size_t index);

  void drop_before(size_t index);

  // Interrupts the helpers. Once this returns, they make nothing until the next get().
  void pause();
  void clear();

  size_t memory() const;

 private:
  using Lock = std::unique_lock<SpinLock>;

  struct Slot {
    enum class State : uint8_t { kClaimed, kLeft, kMade };  // What is left is for the caller.
    State state = State::kClaimed;
    Item item;
  };

  void help(ObjectReader& reader);

  // These require the lock. Those that take it release it meanwhile.
  Slot& slot(size_t index) { return slots_[index - first_]; }
  size_t unclaimed() const { return first_ + slots_.size(); }
  bool has_room() const;
  Status await(ObjectReader& reader, Lock& lock, size_t index);
  void summon_helpers(const ObjectReader& reader, Lock& lock);
  void restart_at(Lock& lock, size_t index);
  void stop_helpers(Lock& lock);
  void make_run(ObjectReader& reader, Lock& lock, FunctionRef<bool()> should_go_on);
  Status make(ObjectReader& reader, Lock& lock, size_t index);

  const Make make_;
  std::atomic<bool> is_pausing_ = false;
  std::condition_variable_any changed_;
  mutable SpinLock lock_;  // Guards all below.
  std::deque<Slot> slots_;
  size_t first_ = 0;    // The index of the first slot.
  size_t size_ = 0;     // Of the list.
  size_t horizon_ = 0;  // Nothing is claimed from here on.
  size_t lead_ = 4;     // How far the horizon lies beyond the last index asked for.
  size_t bytes_ = 0;
  size_t summoned_ = 0;
  size_t helping_ = 0;
};

}  // namespace fossick
