#pragma once

#include <string>
#include <string_view>

#include "diffcore/hunks.hpp"
#include "diffcore/line_diff.hpp"
#include "odb/tree.hpp"

namespace fossick {

// One side of a change. An absent side has the path of the other side.
struct FileVersion {
  std::string_view path;
  Entry entry;
  std::string_view content;  // Not needed if both sides have the same id.
};

struct PatchOptions {
  Whitespace whitespace = Whitespace::kSignificant;
  unsigned similarity_percent = 0;  // Printed if the paths differ.
  HunkStyle hunks;
  bool quotes_all_but_ascii = false;
  std::optional<bool> is_binary;  // Overrides the look at the content.
  bool is_copy = false;
  std::string_view old_prefix = "a/";
  std::string_view new_prefix = "b/";
  bool is_dense = true;  // For a combined patch: git's --cc, and otherwise its -c.
};

// Six octal digits.
std::string mode_text(Mode mode);

// True if git sees a deletion and an addition here, as when a file becomes a symbolic link.
bool changes_type(const Entry& before, const Entry& after);

// The edits that a patch with so many lines of context has.
Result<std::vector<Edit>> edits_of_patch(const Lines& before, const Lines& after,
                                         const PatchOptions& options, const DiffEffort& effort);

// The file's sections of `git -c core.quotePath=false diff --full-index`. Empty if only ignored
// whitespace changed. Fails only if a limit in `effort` is reached.
Result<std::string> format_patch(const FileVersion& before, const FileVersion& after,
                                 const PatchOptions& options, const DiffEffort& effort);

}  // namespace fossick
