// The tool history_status. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

struct StatusEntry {
  std::optional<std::string> path;    // That of a whole untracked folder ends in a slash.
  std::optional<std::string> staged;  // A diff's status, or "conflicted".
  std::optional<std::string> old_path;
  std::optional<std::string> unstaged;  // Also "untracked" or "ignored".
  std::optional<std::string> conflict;  // What each side did, as git's two letters.
  bool not_compared = false;            // It has a filter, so it may well be as staged.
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
};

}  // namespace fossick
