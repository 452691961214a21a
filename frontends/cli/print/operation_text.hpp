#pragma once

#include "frontends/cli/git/head_state.hpp"

namespace fossick {

// Lines of the long status, with the hints that advice.statusHints can turn off.
struct StatusText {
  bool has_hints = true;
  std::string text;

  void line(const auto&... parts) { append(text, parts..., '\n'); }
  void hint(const auto&... parts) {
    if (has_hints) line("  (", parts..., ')');
  }
};

// Says which merge, rebase or the like is under way, and how to go on.
Answer<> describe_operation(StatusText& out, Invocation& run, const HeadState& state,
                            bool has_conflicts, bool is_dirty);

}  // namespace fossick
