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

// A file in a further parent of a merge.
struct MergedVersion {
  uint32_t mode = 0;
  std::string id;
  std::string status;
};

// What only the commands print of a change. It is no part of the JSON.
struct FileDetails {
  uint32_t old_mode = 0;
  uint32_t new_mode = 0;
  uint32_t similarity_percent = 0;
  uint64_t old_bytes = 0;
  uint64_t new_bytes = 0;
  std::string old_id;
  std::string new_id;
  bool is_in_work_tree = false;  // git has no id for the new version.
  bool only_whitespace = false;  // All that changed is ignored, so git leaves the file out.
  std::vector<MergedVersion> merged;
  // Of a conflict.
  bool has_two_sides = false;
  uint32_t work_tree_mode = 0;
};

// How the commands want their changes. Not for models.
struct ChangeStyle {
  std::string whitespace;   // "all", "amount" or "ends": what is ignored.
  bool names_only = false;  // A summary has no counts.
  bool details = false;
  bool quotes_all_but_ascii = false;
  bool as_text = false;                 // No file counts as binary.
  std::optional<int64_t> rename_score;  // The least, out of 60,000.
  std::vector<std::string> prefixes;    // In place of a/ and b/.
  std::string relative_to;              // Only this folder counts, and a patch's names start there.
};

struct DiffFile {
  std::optional<std::string> path;
  std::optional<std::string> old_path;
  std::optional<std::string> status;  // Only in a summary.
  std::optional<LineCounts> counts;
  std::optional<std::string> patch;
  std::optional<Piece> piece;
  bool lossy = false;
  std::optional<std::string> withheld;  // "credential", "too-large" or "filtered".
  std::optional<FileDetails> details;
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
  std::optional<bool> renames;
  bool ignore_whitespace = false;
  std::string cursor;
  std::optional<bool> glob;
  bool merge_base = false;
  std::optional<int64_t> context;
  ChangeStyle style;
  // "dense" or "whole" compares a merge with all parents, and "none" a conflict only with our side.
  // Not for models.
  std::string combined;
};

}  // namespace fossick
