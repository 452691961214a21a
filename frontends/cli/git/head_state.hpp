#pragma once

#include "frontends/cli/git/ref_list.hpp"

namespace fossick {

// What git has under way in a checkout, by the files that it keeps meanwhile. All text has passed
// the screen.
struct HeadState {
  bool is_merging = false;
  bool is_applying_mail = false;
  bool is_rebasing = false;
  bool is_interactive = false;
  std::string rebased_branch;
  std::string onto;
  std::optional<std::string> picked;  // A short id, or empty between two commits.
  std::optional<std::string> reverted;
  std::optional<std::string> bisected_from;

  // What a detached HEAD was last checked out as, and whether it is still there.
  std::string detached_from;
  bool is_still_there = false;

  static Answer<HeadState> read(Invocation& run, RefList& refs);

  // Such as "HEAD detached at v1". Empty if the reflog does not say.
  std::string detachment() const;
};

// A file in the git directory, after the screen. Absent if it does not exist.
Result<std::optional<std::string>> read_state_file(const Invocation& run, std::string_view name);

}  // namespace fossick
