// The tool history_blame. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

// The version before a commit's, which is the next to blame.
struct PreviousVersion {
  std::string commit;
  std::optional<std::string> path;

  bool operator==(const PreviousVersion&) const = default;
};

struct BlamedCommit : CommitNote {
  std::optional<PreviousVersion> previous;
};

// Where lines come from.
struct BlameSource {
  std::string commit;  // Empty for a line that is not committed.
  uint64_t source_line = 0;
  std::optional<std::string> source_path;  // Only where the name differed.
  bool source_path_withheld = false;
  // In a run, only where it differs from that of its commit, since one commit may have several
  // files.
  std::optional<PreviousVersion> previous;
};

struct BlameLine : BlameSource {
  uint64_t line = 0;
  std::string text;  // Without its LF.
};

struct BlameRun : BlameSource {
  uint64_t start_line = 0;
  std::string text;  // The lines, joined by LF.
};

struct BlamePage : PageBase {
  std::string commit;
  std::string path;
  uint64_t total_lines = 0;
  std::optional<std::vector<BlameLine>> lines;
  std::optional<std::vector<BlameRun>> runs;  // With `grouped`, these two stand in for `lines`.
  std::optional<std::map<std::string, BlamedCommit>> commits;
  bool lossy = false;
  std::optional<std::string> encoding;  // What the text was converted from, if anything.
  std::optional<LineSpan> function_lines;
};

struct BlameRequest {
  using Page = BlamePage;
  static constexpr const char* kTool = "history_blame";

  std::string path;
  std::string revision;
  std::optional<int64_t> start_line;
  std::optional<int64_t> end_line;
  std::optional<bool> grouped;
  bool ignore_whitespace = false;
  bool lossy = false;
  std::string cursor;
  bool cut_range = false;  // Accepts any range, and cuts it at the file's end. Not for models.
  std::string function;    // In place of the lines.
  bool moves = false;
  bool copies = false;
  std::vector<std::string> ignore_revisions;
  std::string ignore_revisions_file;
  bool previous = false;
};

}  // namespace fossick
