// The tool history_stats. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/walk.hpp"

namespace fossick {

struct StatsRow {
  std::string key;
  uint64_t commits = 0;
  uint64_t added = 0;
  uint64_t removed = 0;
  std::optional<std::string> last_date;
};

struct StatsPage : PageBase {
  std::vector<StatsRow> rows;
  uint64_t commit_count = 0;
  std::optional<std::vector<std::string>> unmatched_paths;
};

struct StatsRequest {
  using Page = StatsPage;
  static constexpr const char* kTool = "history_stats";

  std::string by;  // "file", which is the default, "folder", "partner", "author" or "month".
  std::optional<int64_t> depth;
  std::optional<int64_t> limit;
  CommitRange range;
  std::vector<std::string> paths;
  bool first_parent = false;
  std::string since;
  std::string until;
  std::string message;
  std::string cursor;
  WalkOptions walk;
};

}  // namespace fossick
