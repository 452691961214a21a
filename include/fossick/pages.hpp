// What the tools serve. Each struct mirrors a JSON object that docs/tools.md describes.
// All text is valid UTF-8, and has passed the screen. A name that holds a secret is absent.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace fossick {

struct PageBase {
  std::vector<std::string> labels;         // Limitations of this page, sorted.
  std::optional<std::string> next_cursor;  // Present exactly when more remains.
};

// Which bytes of a longer text a page holds. `end` is excluded.
struct Piece {
  uint64_t start = 0;
  uint64_t end = 0;
  uint64_t total = 0;
};

struct ShowPage : PageBase {
  std::string commit;
  std::string path;
  Piece bytes;
  std::optional<Piece> lines;  // If lines were asked for. From 1, and `end` is included.
  std::string text;
  bool lossy = false;
};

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

// When and why a commit was made.
struct CommitNote {
  std::optional<std::string> date;
  std::optional<std::string> subject;
  bool subject_withheld = false;
  bool subject_truncated = false;
};

struct CommitInfo : CommitNote {
  std::string commit;
  std::vector<std::string> parents;
};

struct LogEntry : CommitInfo {
  std::optional<std::string> path;  // With `follow`, where the file had another name.
  bool path_withheld = false;
};

struct LogPage : PageBase {
  std::vector<LogEntry> commits;
};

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

struct SearchMatch : CommitInfo {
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
};

// Where lines come from.
struct BlameSource {
  std::string commit;
  uint64_t source_line = 0;
  std::optional<std::string> source_path;  // Only where the name differed.
  bool source_path_withheld = false;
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
  std::optional<std::map<std::string, CommitNote>> commits;
  bool lossy = false;
};

struct CommitPage : PageBase, CommitInfo {
  std::optional<std::string> body;
  std::optional<Piece> body_piece;
  bool body_withheld = false;
  bool redacted = false;
  std::vector<std::optional<std::string>> first_tags;
  uint64_t out_of_scope_tag_count = 0;
  std::optional<std::vector<DiffFile>> files;
  uint64_t excluded_path_count = 0;
};

struct TagEntry {
  std::optional<std::string> name;
  std::string commit;
  std::optional<std::string> date;
};

struct TagsPage : PageBase {
  std::vector<TagEntry> tags;
  uint64_t out_of_scope_tag_count = 0;
};

struct FileEntry {
  std::optional<std::string> path;
  std::string kind;  // "file", "folder", "symlink" or "submodule".
  std::optional<uint64_t> bytes;
};

struct FilesPage : PageBase {
  std::string commit;
  std::vector<FileEntry> entries;
  uint64_t excluded_path_count = 0;
};

struct GrepMatch {
  std::optional<std::string> path;
  uint64_t line = 0;
  std::string text;
  std::optional<std::vector<std::string>> before;
  std::optional<std::vector<std::string>> after;
  bool truncated = false;
  bool lossy = false;
};

struct GrepPage : PageBase {
  std::string commit;
  std::vector<GrepMatch> matches;
};

using Page = std::variant<ShowPage, DiffPage, LogPage, SearchPage, BlamePage, CommitPage, TagsPage,
                          FilesPage, GrepPage>;

}  // namespace fossick
