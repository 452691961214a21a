// The tool history_diff. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

// In a summary. Both are absent for a binary file.
struct LineCounts {
  std::optional<uint64_t> added;
  std::optional<uint64_t> removed;
};

struct DiffFile {
  std::optional<std::string> path;
  std::optional<std::string> old_path;
  std::optional<std::string> status;  // Only in a summary.
  std::optional<LineCounts> counts;
  std::optional<std::string> patch;
  std::optional<Piece> piece;
  bool lossy = false;
  std::optional<std::string> withheld;  // "credential" or "too-large".
};

struct DiffPage : PageBase {
  std::optional<std::string> base;  // Absent for the empty tree.
  std::string head;
  std::vector<DiffFile> files;
  uint64_t excluded_path_count = 0;
  std::optional<std::vector<std::string>> unmatched_paths;
};

struct DiffRequest {
  using Page = DiffPage;
  static constexpr const char* kTool = "history_diff";

  std::string base;
  std::string head;
  std::vector<std::string> paths;
  bool summary = false;
  std::vector<std::string> status;
  bool renames = false;
  bool ignore_whitespace = false;
  std::string cursor;
};

}  // namespace fossick
