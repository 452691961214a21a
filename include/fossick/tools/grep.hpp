// The tool history_grep. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

struct GrepMatch {
  std::optional<std::string> path;
  uint64_t line = 0;
  std::string text;
  std::optional<std::vector<std::string>> before;
  std::optional<std::vector<std::string>> after;
  bool truncated = false;
  bool lossy = false;
  bool binary = false;
};

struct GrepFile {
  std::optional<std::string> path;
  uint64_t count = 0;  // Of matching lines.
  bool binary = false;
};

struct GrepPage : PageBase {
  std::string commit;
  std::vector<GrepMatch> matches;
  std::optional<std::vector<std::string>> unmatched_paths;  // Only on the last page.
  std::optional<std::vector<GrepFile>> files;  // With `files_only`, in place of `matches`.
};

struct GrepRequest {
  using Page = GrepPage;
  static constexpr const char* kTool = "history_grep";

  std::string needle;
  std::string revision;
  std::vector<std::string> paths;
  bool ignore_case = false;
  std::optional<int64_t> context;
  std::string cursor;
  bool regex = false;
  std::optional<bool> glob;
  bool files_only = false;
  // The rest is for the commands, and not for models.
  bool whole_lines = false;  // No line is cut, and a binary file matches by name.
  bool inverts = false;      // The lines that do not match.
  bool lists_all = false;    // With `files_only`, also the files without a match.
  bool with_untracked = false;
  std::optional<int64_t> wide_context;
};

}  // namespace fossick
