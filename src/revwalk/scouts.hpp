#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "revwalk/route.hpp"

namespace fossick {

// Spreads one walk over several cores, although each commit is only known from its child.
//
// A pack stores commits nearly newest first, so a sample of those stored further on gives places
// that the walk will reach later. A scout starts there and walks one stretch of time by the same
// route. It only fills the table and the filter, so it changes no result, whatever it finds.
class Scouts {
 public:
  // Runs `lead`, with scouts on the pool's free workers until it returns.
  Status escort(ObjectReader& reader, const Route& route, const Commit& start,
                FunctionRef<Status()> lead);

  // The lead calls this as it goes.
  void report(const Commit& position) { leader_.store(&position, std::memory_order_release); }

 private:
  // The walk from `starts` down to the date of `end`.
  struct Stretch {
    std::vector<const Commit*> starts;
    const Commit* end = nullptr;
  };

  void scout(ObjectReader& reader, const Route& route);
  std::optional<Stretch> claim_stretch(ObjectReader& reader, const Route& route);
  Status walk(ObjectReader& reader, const Route& route, const Stretch& stretch);

  std::atomic<const Commit*> leader_ = nullptr;  // Null tells the scouts to return.
  std::mutex mutex_;                             // Guards all below.
  const Commit* claimed_until_ = nullptr;
  size_t stretches_claimed_ = 0;
};

}  // namespace fossick
