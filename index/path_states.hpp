#pragma once

#include "index/history_index.hpp"

namespace fossick {

// Tells whether two indexed commits agree at some paths, without reading a tree. A commit's *state*
// is the sum of a keyed hash over its selected files, which is its first parent's plus what it
// changes. Thread-safe.
class PathStates {
 public:
  using State = uint64_t;
  static constexpr State kNoFile = 0;

  // Both are borrowed.
  PathStates(const HistoryIndex& index, const PathSet& paths)
      : index_(index), paths_(paths), states_(index.members().size()) {}

  bool is_ready(IndexedCommit commit) const {
    return states_[commit.segment].ready.load(std::memory_order_relaxed) != nullptr;
  }

  // Absent if the index cannot tell.
  std::optional<State> state_of(ObjectReader& reader, IndexedCommit commit) {
    if (!index_.knows_changes_of(commit)) return std::nullopt;
    const State* all = states_[commit.segment].ready.load(std::memory_order_acquire);
    const State state = all != nullptr ? all[commit.number] : work_out(reader, commit);
    return state == kUnknown ? std::nullopt : std::optional(state);
  }

  // The furthest commit along first parents, within the segment, up to which the state stays the
  // same. Requires is_ready().
  IndexedCommit last_alike(IndexedCommit commit) const;

  // If the state is that of no file, or of one alone that the paths name: its entry.
  std::optional<Entry> entry_of(State state) const;

  size_t memory() const;

 private:
  static constexpr State kUnknown = UINT64_MAX;

  struct OfSegment {
    std::atomic<const State*> ready = nullptr;
    std::vector<State> states;
    bool is_begun = false;
  };

  State work_out(ObjectReader& reader, IndexedCommit commit);
  State find(ObjectReader& reader, IndexedCommit commit) REQUIRES(mutex_);
  std::vector<State> differences_in(const Segment& segment) REQUIRES(mutex_);
  State state_elsewhere(ObjectReader& reader, const ObjectId& commit) REQUIRES(mutex_);
  State read_state(ObjectReader& reader, const ObjectId& commit) REQUIRES(mutex_);
  State share_of(std::string_view path, const Entry& entry) REQUIRES(mutex_);

  const HistoryIndex& index_;
  const PathSet& paths_;
  mutable Mutex mutex_;
  std::vector<OfSegment> states_;
  const std::string sole_path_ = paths_.path_of(static_cast<uint32_t>(paths_.nodes().size() - 1));
  HashMap<State, Entry> entries_ GUARDED_BY(mutex_);
};

}  // namespace fossick
