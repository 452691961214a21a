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
  std::optional<std::string> encoding;  // What the text was converted from, if anything.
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
  std::optional<uint64_t> parent_count;  // Only if there are too many to list them all.
};

struct LogEntry : CommitInfo {
  std::optional<std::string> path;  // With `follow`, where the file had another name.
  bool path_withheld = false;
};

struct LogPage : PageBase {
  std::vector<LogEntry> commits;
  std::optional<std::vector<std::string>> unmatched_paths;  // Only on the last page.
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
  std::optional<std::vector<std::string>> unmatched_paths;  // Only on the last page.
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
  std::optional<std::string> encoding;  // What the text was converted from, if anything.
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
  std::optional<std::vector<std::string>> unmatched_paths;  // Only on the last page.
};

// Where a span lies in its source. docs/evidence.md says which members each kind has.
struct Locator {
  std::string kind;
  std::optional<uint32_t> line;
  std::optional<uint32_t> document;
  std::optional<std::string> pointer;
  std::optional<uint32_t> cell;
  std::optional<std::string> cell_kind;
  std::optional<std::string> node_path;
  std::optional<std::string> part;
  std::optional<uint32_t> paragraph;
  std::optional<uint32_t> page;
  std::optional<uint32_t> file;
  std::optional<std::string> old_path;
  std::optional<std::string> new_path;
  std::optional<uint32_t> hunk;
  std::optional<uint32_t> old_start;
  std::optional<uint32_t> old_lines;
  std::optional<uint32_t> new_start;
  std::optional<uint32_t> new_lines;
  std::optional<uint32_t> start_byte;  // Of the diff itself.
  std::optional<uint32_t> end_byte;
};

struct SourceEntry {
  std::string observation_id;
  std::string representation_id;
  std::string path;
  std::string media_type;
  uint64_t span_count = 0;
  uint64_t bytes = 0;
  std::optional<uint64_t> diff_files;
  std::vector<std::string> limitations;
};

struct SpanEntry {
  std::string span_id;
  std::string representation_id;
  uint64_t start_byte = 0;  // Of the extracted text.
  uint64_t end_byte = 0;
  Locator locator;
};

struct SourceListPage : PageBase {
  std::vector<SourceEntry> sources;
  std::vector<SpanEntry> spans;
};

struct SpanText {
  std::string span_id;
  Locator locator;
  std::string text;
};

struct SourceTextPage : PageBase {
  std::vector<SpanText> spans;
  std::vector<std::string> withheld_span_ids;
  std::optional<uint64_t> next_from_byte;
  uint64_t remaining_budget_bytes = 0;
};

struct CitePage : PageBase {
  bool accepted = true;
  std::vector<std::string> span_ids;
};

// One entry of a journal, or one commit.
struct HistoryEntry {
  std::string id;
  std::optional<double> distance;  // In a search by meaning, once the entry is indexed.
  std::string timestamp;
  std::string intent;
  std::string action;
  std::string outcome;
  std::optional<std::vector<std::string>> files;  // A search gives neither this nor the next.
  std::optional<std::string> metadata_json;
  std::vector<std::string> tags;
  std::optional<std::string> machine;
  // The full length of each member that was shortened, in characters or in items.
  std::optional<std::map<std::string, uint64_t>> truncated;
  bool withheld = false;  // It holds a secret, so its text is empty.
};

struct HistoryPage : PageBase {
  std::vector<HistoryEntry> entries;
  std::string mode;  // "recency", "semantic", "lexical" or "entry".
  std::optional<uint64_t> omitted;
  std::optional<std::string> instruction;
  std::optional<uint64_t> indexed;  // In a search by meaning: how many of `entry_count` are.
  std::optional<uint64_t> entry_count;
  std::string workspace;
  int64_t pid = 0;
  std::optional<std::string> history_last_error;
};

using Page =
    std::variant<ShowPage, DiffPage, LogPage, SearchPage, BlamePage, CommitPage, TagsPage,
                 FilesPage, GrepPage, SourceListPage, SourceTextPage, CitePage, HistoryPage>;

}  // namespace fossick
