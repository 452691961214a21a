// The second stage of a line diff: Myers' search in linear space ("An O(ND) Difference Algorithm
// and Its Variations", 1986), with the two rules by which git gives up on a shortest script.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "base/mutex.hpp"

namespace fossick {

// For each element of two sequences: 1 if the script deletes or inserts it.
struct ChangeFlags {
  std::vector<uint8_t> before;
  std::vector<uint8_t> after;
};

class MyersSearch;

// Keeps interrupted searches, so that asking for the same diff again resumes it. Thread-safe.
class PausedDiffs {
 public:
  PausedDiffs();
  ~PausedDiffs();

  // Null if no search of these sequences is kept.
  std::unique_ptr<MyersSearch> take(std::span<const uint32_t> before,
                                    std::span<const uint32_t> after);
  void put(std::unique_ptr<MyersSearch> search);
  size_t memory() const;

 private:
  mutable Mutex mutex_;
  std::vector<std::unique_ptr<MyersSearch>> searches_ GUARDED_BY(mutex_);
};

// How long a diff may take.
struct DiffEffort {
  Deadline deadline;
  PausedDiffs* paused = nullptr;  // If null, an interruption loses the work.
  // The diff fails with kOutputTooLarge after this many steps. Unlike a deadline, this limit gives
  // the same result in every run.
  uint64_t max_steps = UINT64_MAX;
};

// Fails only if a limit in `effort` is reached.
Result<ChangeFlags> myers_diff(std::vector<uint32_t> before, std::vector<uint32_t> after,
                               const DiffEffort& effort);

}  // namespace fossick
