// The tools' arguments. docs/tools.md describes them. An empty string or list counts as omitted.
// A revision is "head", which is the default, or a commit id. With a cursor, all else is optional.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fossick {

// The commits that `to` reaches, and `from` does not.
struct CommitRange {
  std::string from;
  std::string to;
};

struct ShowRequest {
  std::string path;
  std::string revision;
  std::optional<int64_t> start_line;
  std::optional<int64_t> end_line;
  bool lossy = false;
  std::string cursor;
};

struct DiffRequest {
  std::string base;
  std::string head;
  std::vector<std::string> paths;
  bool summary = false;
  std::vector<std::string> status;
  bool renames = false;
  bool ignore_whitespace = false;
  std::string cursor;
};

struct LogRequest {
  std::string path;
  CommitRange range;
  bool follow = false;
  std::optional<int64_t> limit;
  std::string since;
  std::string until;
  std::string message;
  bool first_parent = false;
  std::string cursor;
};

struct SearchRequest {
  std::string needle;
  CommitRange range;
  std::vector<std::string> paths;
  bool until_match = false;
  std::string mode;
  bool counts = false;
  bool first_parent = false;
  std::string cursor;
};

struct BlameRequest {
  std::string path;
  std::string revision;
  std::optional<int64_t> start_line;
  std::optional<int64_t> end_line;
  bool grouped = false;
  bool ignore_whitespace = false;
  bool lossy = false;
  std::string cursor;
};

struct CommitRequest {
  std::string revision;
  std::string cursor;
};

struct TagsRequest {
  std::string prefix;
  std::optional<int64_t> limit;
  std::string cursor;
};

struct FilesRequest {
  std::string path;
  std::string revision;
  bool recursive = false;
  std::string cursor;
};

struct GrepRequest {
  std::string needle;
  std::string revision;
  std::vector<std::string> paths;
  bool ignore_case = false;
  std::optional<int64_t> context;
  std::string cursor;
};

struct ListSourcesRequest {
  std::string cursor;
};

struct ReadSourceRequest {
  std::vector<std::string> span_ids;  // Either these, or a window:
  std::string representation_id;
  std::optional<int64_t> from_byte;
  std::optional<int64_t> max_bytes;
  std::optional<int64_t> diff_file;
  std::optional<int64_t> diff_hunk;
};

struct CiteSourceRequest {
  std::string sentence;
  std::vector<std::string> span_ids;
};

struct ReadHistoryRequest {
  std::string query;
  std::optional<int64_t> limit;
  std::optional<int64_t> offset;
  std::string since;
  std::string machine;
  std::string entry_id;
  std::string workspace;
  std::string source;
};

}  // namespace fossick
