// Reads what `diff -u`, `git diff` and `git format-patch` write.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extract/extracted_text.hpp"

namespace fossick {

// All ranges are of the diff's own bytes.
struct DiffHunk {
  Range bytes;  // With its @@ line.
  HunkLines lines;
};

struct DiffedFile {
  std::string_view change = "modified";  // Or added, deleted, renamed or copied.
  std::optional<std::string> old_path;   // Absent where the file did not exist.
  std::optional<std::string> new_path;
  Range header;
  std::vector<DiffHunk> hunks;
  size_t added = 0;
  size_t removed = 0;
  bool is_binary = false;
  bool has_payload = false;  // A "GIT binary patch" follows the header.
  bool is_combined = false;
};

struct UnifiedDiff {
  std::vector<DiffedFile> files;
  // The text before and between the files, one range for each mail, without git's signatures.
  std::vector<Range> messages;
};

// `text` is under 4 GiB. Fails with kInvalid, naming the line, if a hunk is not what it declares.
Result<UnifiedDiff> parse_unified_diff(std::string_view text);

}  // namespace fossick
