#pragma once

#include "frontends/cli/git/ref_list.hpp"

namespace fossick {

struct StatusFacts {
  std::span<const StatusEntry> entries;
  Ref head;
  Tracking tracking;
  std::string upstream;  // Its short name.
  bool lists_untracked = true;
};

// As plain `git status`.
Answer<> print_long_status(Invocation& run, RefList& refs, const StatusFacts& facts);

}  // namespace fossick
