#pragma once

#include <memory>

#include "revwalk/walk_rules.hpp"

namespace fossick {

// Spreads one walk over several cores, although each commit is only known from its child.
//
// Scouts start at commits that the walk will reach later (see Seeds), in the pool's spare time, and
// go by the walk's own route. They only fill the table and the filter, so they change no result.
class Scouts {
 public:
  explicit Scouts(Route route) : route_(std::move(route)) {}
  Scouts(const Scouts&) = delete;
  Scouts& operator=(const Scouts&) = delete;
  ~Scouts() { dismiss(); }

  // The walk calls this every few steps. Scouts go on for a while after its last call, even between
  // pages, but never much further ahead than the walk has come.
  void report(const ObjectReader& reader, const Commit& position, size_t steps);

  void dismiss();

 private:
  class Expedition;

  Route route_;
  std::shared_ptr<Expedition> expedition_;
};

}  // namespace fossick
