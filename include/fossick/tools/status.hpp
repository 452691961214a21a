// The tool history_status. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

// What only the commands print of a tracked path. It is no part of the JSON.
struct StatusDetails {
  std::vector<uint32_t>
      modes;  // Committed and staged, or a conflict's sides; then the work tree's.
  std::vector<std::string> ids;  // The same, without the work tree's.
  uint32_t similarity_percent = 0;
  // Of a submodule.
  bool has_new_commits = false;
  bool has_changes_within = false;
  bool has_untracked_within = false;
};

struct StatusEntry {
  std::optional<std::string> path;    // That of a whole untracked folder ends in a slash.
  std::optional<std::string> staged;  // A diff's status, or "conflicted".
  std::optional<std::string> old_path;
  std::optional<std::string> unstaged;  // Also "untracked" or "ignored".
  std::optional<std::string> conflict;  // What each side did, as git's two letters.
  bool not_compared = false;            // It has a filter, so it may well be as staged.
  std::optional<StatusDetails> details;
};

struct StatusPage : PageBase {
  std::optional<std::string> commit;  // Absent before the first.
  std::optional<std::string> branch;
  std::optional<std::string> upstream;
  std::optional<uint64_t> ahead;
  std::optional<uint64_t> behind;
  std::optional<std::string> operation;
  std::vector<StatusEntry> entries;
};

struct StatusRequest {
  using Page = StatusPage;
  static constexpr const char* kTool = "history_status";

  std::vector<std::string> paths;
  std::string untracked;  // "normal", which is the default, "all" or "none".
  bool ignored = false;
  std::string cursor;
  std::optional<bool> glob;
  // The rest is for the commands, and not for models.
  bool details = false;  // Entries gain them, and the page says nothing of the branch.
  bool no_renames = false;
};

}  // namespace fossick
