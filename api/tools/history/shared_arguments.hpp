// The arguments that several history tools take.
#pragma once

#include "api/call/arguments.hpp"
#include "diffcore/line_diff.hpp"
#include "fossick/tools/common.hpp"

namespace fossick {

inline constexpr Argument kRevision{
    .name = "revision", .help = "Commit id (7+ hex) or \"head\".", .fallback = "head"};
inline constexpr Argument kPaths{"paths", "Only these files or folders; no globs."};
inline constexpr Argument kFilePath{
    .name = "path", .help = "File path from the repository root.", .is_required = true};
inline constexpr Argument kLossy{"lossy", "Serve text that is not UTF-8, with U+FFFD.", "--lossy",
                                 "Print text that is not UTF-8, with U+FFFD"};
inline constexpr Argument kIgnoreWhitespace{"ignoreWhitespace", "As git's -w.",
                                            "-w,--ignore-all-space", "Ignore whitespace"};
inline constexpr Argument kFirstParent{"firstParent", "Follow only the first parent of merges.",
                                       "--first-parent"};
inline constexpr std::string_view kStartLineHelp = "First line, from 1.";
inline constexpr std::string_view kEndLineHelp = "Last line, included. Default: the file's last.";

inline void describe_range(Arguments& arguments, CommitRange& range) {
  arguments.revision(range.from, {"range.from", "Commit id; it and its ancestors are left out."});
  arguments.revision(range.to,
                     {.name = "range.to", .help = "Commit id or \"head\".", .fallback = "head"});
}

inline Whitespace whitespace_mode(bool is_ignored) {
  return is_ignored ? Whitespace::kIgnored : Whitespace::kSignificant;
}

}  // namespace fossick
