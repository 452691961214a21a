// The tool history_search. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/walk.hpp"

namespace fossick {

struct NeedleCounts {
  std::optional<std::string> path;
  uint64_t before = 0;
  uint64_t after = 0;
};

struct ChangedLine {
  std::optional<std::string> path;
  std::string sign;   // "+" or "-".
  uint64_t line = 0;  // In the new version for "+", and in the old one for "-".
  std::string text;
  bool truncated = false;
  bool lossy = false;
};

struct SearchMatch : CommitInfo, CommitExtras {
  std::vector<std::optional<std::string>> files;
  std::optional<std::vector<NeedleCounts>> counts;
  std::optional<std::vector<ChangedLine>> lines;
  bool at_shallow_cut = false;
};

struct ScanRange {
  uint64_t start = 0;
  uint64_t end = 0;
};

struct SearchPage : PageBase {
  std::vector<SearchMatch> matches;
  ScanRange scan_range;
  std::optional<std::vector<std::string>> unmatched_paths;  // Only on the last page.
};

struct SearchRequest {
  using Page = SearchPage;
  static constexpr const char* kTool = "history_search";

  std::string needle;
  CommitRange range;
  std::vector<std::string> paths;
  std::optional<bool> until_match;
  std::string mode;
  bool counts = false;
  bool first_parent = false;
  std::string cursor;
  std::string since;
  std::string until;
  std::string message;
  WalkOptions walk;
  bool literal_needle = false;  // `regex` is only for the other patterns. Not for models.
};

}  // namespace fossick
