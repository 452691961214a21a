// The arguments that several history tools take.
#pragma once

#include "api/call/arguments.hpp"
#include "api/call/call.hpp"
#include "base/pattern.hpp"
#include "diffcore/line_diff.hpp"
#include "fossick/tools/common.hpp"
#include "fossick/tools/walk.hpp"

namespace fossick {

inline constexpr Argument kRevision{
    .name = "revision", .help = "Commit id (7+ hex) or \"head\".", .fallback = "head"};
// For a tool that reads a commit's files, or uncommitted ones.
constexpr Argument revision_or(Argument::Uncommitted uncommitted) {
  Argument argument = kRevision;
  argument.uncommitted = uncommitted;
  return argument;
}
inline constexpr Argument kPaths{"paths", "Only these files or folders."};
inline constexpr Argument kGlob{"glob", "Paths are git pathspecs: *.c, :!tests.", "--glob-paths"};
inline constexpr Argument kRegex{"regex", "Patterns are RE2.", "-E,--regex"};
inline constexpr Argument kIgnoreCase{"ignoreCase", "Ignore case.", "-i,--ignore-case"};
inline constexpr Argument kRenames{"renames", "Detect renames.", "-M,--find-renames"};
inline constexpr Argument kStatus{.name = "status",
                                  .help = "Only such changes.",
                                  .choices = "added deleted modified typechanged renamed",
                                  .unlisted_choices = "copied conflicted"};
inline constexpr Argument kContains{.name = "contains",
                                    .help = "Only those that contain this commit.",
                                    .help_with_names = "Only those that contain it."};
inline constexpr Argument kSince{"since", "Earliest date, ISO 8601.", "--since,--after"};
inline constexpr Argument kUntil{"until", "Latest date.", "--until,--before"};
inline constexpr Argument kMessage{"message", "Text in the message.", "--grep"};
inline constexpr Argument kFilePath{
    .name = "path", .help = "File path from the repository root.", .is_required = true};
inline constexpr Argument kFunction{"function", "Only this definition's lines."};
inline constexpr Argument kLossy{"lossy", "Serve text that is not UTF-8, with U+FFFD."};
inline constexpr Argument kIgnoreWhitespace{"ignoreWhitespace", "As git's -w."};
inline constexpr Argument kFirstParent{"firstParent", "Follow only first parents.",
                                       "--first-parent"};
inline constexpr std::string_view kStartLineHelp = "First line, from 1.";
inline constexpr std::string_view kEndLineHelp = "Last line, included. Default: the file's last.";

// An argument for hosts and commands.
constexpr Argument unlisted(std::string_view name, std::string_view choices = "") {
  return {.name = name, .choices = choices, .min = 0, .max = INT64_MAX, .is_unlisted = true};
}

void describe_range(Arguments& arguments, CommitRange& range);
void describe_style(Arguments& arguments, ChangeStyle& style);
// A tool that `lists_commits` also takes `reverse` and `include`.
void describe_walk(Arguments& arguments, WalkOptions& walk, bool lists_commits = true);

// The refusal says why `argument` is no pattern, and never quotes it.
Answer<Pattern> compile_pattern(std::string_view argument, const std::string& text,
                                Pattern::Syntax syntax);

inline Whitespace whitespace_mode(bool is_ignored) {
  return is_ignored ? Whitespace::kIgnored : Whitespace::kSignificant;
}

}  // namespace fossick
