// The tool history_log. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/walk.hpp"

namespace fossick {

struct LogEntry : CommitInfo, CommitExtras {
  std::optional<std::string> path;  // With `follow`, where the file had another name.
  bool path_withheld = false;
  std::vector<std::string> listed_parents;  // Only with `rewrites_parents`. Not in JSON.
};

struct LogPage : PageBase {
  std::vector<LogEntry> commits;
  std::optional<std::vector<std::string>> unmatched_paths;  // Only on the last page.
  std::optional<LineSpan> followed_lines;
};

struct LogRequest {
  using Page = LogPage;
  static constexpr const char* kTool = "history_log";

  std::string path;
  CommitRange range;
  bool follow = false;
  std::optional<int64_t> limit;
  std::string since;
  std::string until;
  std::string message;
  bool first_parent = false;
  std::string cursor;
  std::optional<int64_t> max_count;  // Ends the log after so many commits. Not for models.
  std::vector<std::string> paths;
  WalkOptions walk;
  std::optional<int64_t> start_line;
  std::optional<int64_t> end_line;
  std::string function;           // In place of the lines.
  bool rewrites_parents = false;  // With an order: they lead to listed commits. Not for models.
  bool follows_as_git =
      false;  // Also copies, but nothing in a commit that is filtered out. Not for models.
};

}  // namespace fossick
