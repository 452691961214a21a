#pragma once

#include "frontends/cli/print/change_printer.hpp"

namespace fossick {

inline constexpr auto kChangeFlags = std::to_array<Flag>({
    {"-p,-u,--patch", "", "Print patches"},
    {"-s,--no-patch", "", "Print no changes"},
    {"-U,--unified", "[N]", "Print patches with so many lines of context"},
    {"--raw", "", "List modes, ids and statuses"},
    {"--name-only", "", "List names"},
    {"--name-status", "", "List statuses and names"},
    {"--stat", "[WIDTH,NAME,COUNT]", "Draw how much changed"},
    {"--stat-width", "N", "The same, so wide"},
    {"--stat-name-width", "N", "The same, with names so wide"},
    {"--stat-graph-width", "N", "The same, with bars so wide"},
    {"--stat-count", "N", "The same, for so many files"},
    {"--numstat", "", "Count added and removed lines"},
    {"--shortstat", "", "Count them for all files together"},
    {"--summary", "", "List new and deleted files, renames and changed modes"},
    {"--check", "", "List errors of whitespace, and conflict markers"},
    {"--diff-filter", "LETTERS", "Only files with these statuses; a small letter excludes"},
    {"-M,--find-renames", "[SCORE]", "Detect renames, from 50% alike"},
    {"--no-renames", "", "Detect none"},
    {"-w,--ignore-all-space", "", "Ignore whitespace"},
    {"-b,--ignore-space-change", "", "Ignore how much whitespace there is"},
    {"--ignore-space-at-eol", "", "Ignore whitespace at the ends of lines"},
    {"-a,--text", "", "Take every file for text"},
    {"-z", "", "End names with NUL, and do not quote them"},
    {"--full-index", "", "Print whole ids in a patch"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"--no-abbrev", "", "Do not shorten them"},
    {"--relative", "[FOLDER]", "Only this folder, with names that start there"},
    {"--src-prefix", "PREFIX", "In place of a/"},
    {"--dst-prefix", "PREFIX", "In place of b/"},
    {"--no-prefix", "", "Neither"},
    {"--default-prefix", "", "Both, as usual"},
    {"--no-ext-diff", "", "Always so"},
    {"--no-textconv", "", "Always so"},
    {"--no-color-moved", "", "Always so"},
    {"--diff-algorithm", "myers|default", "Always so"},
});
inline constexpr FlagGroup kChangeGroup{"Changes", kChangeFlags};

// What those flags ask for.
struct ChangeOptions {
  ChangeFormat format;
  bool is_silenced = false;  // By -s.
  std::optional<std::vector<std::string>> statuses;
  Json arguments = Json::Object();  // For a tool, but for the statuses.

  static Answer<ChangeOptions> of(const Invocation& run);

  // The arguments of history_diff, for the lists or for the patches.
  Json diff_arguments(Json which, bool wants_patches) const;
};

// As in git, a capital letter selects a status, and a small one excludes it.
Answer<std::vector<std::string>> parse_diff_filter(std::string_view letters);

// All files of a diff.
Answer<std::vector<DiffFile>> read_diff(Invocation& run, const Json& arguments);

}  // namespace fossick
