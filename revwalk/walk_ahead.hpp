#pragma once

#include <memory>

#include "revwalk/walk_rules.hpp"

namespace fossick {

// Spreads one walk over several cores, although each commit is only known from its child.
//
// WalkAhead start at commits that the walk will reach later (see StartPoints), in the pool's spare
// time, and go by the walk's own rules. They only fill the table and the filter, so they change no
// result.
class WalkAhead {
 public:
  explicit WalkAhead(WalkRules rules) : rules_(std::move(rules)) {}
  WalkAhead(const WalkAhead&) = delete;
  WalkAhead& operator=(const WalkAhead&) = delete;
  ~WalkAhead() { dismiss(); }

  // The walk calls this every few steps. WalkAhead go on for a while after its last call, even
  // between pages, but never much further ahead than the walk has come.
  void report(const ObjectReader& reader, const Commit& position, size_t steps);

  void dismiss();

 private:
  class Expedition;

  WalkRules rules_;
  std::shared_ptr<Expedition> expedition_;
};

}  // namespace fossick
