#pragma once

#include "frontends/cli/invocation.hpp"

namespace fossick {

// A typed path as the tools take it. `.` and `..` are resolved by their text alone, since the path
// may no longer exist.
Answer<std::string> path_from_root(const Invocation& run, const std::string& typed,
                                   bool starts_at_root = false);

// The same for pathspecs, which are literal unless the reader is live. Empty if they select all.
Answer<std::vector<std::string>> paths_from_root(const Invocation& run,
                                                 std::span<const std::string> typed);
bool has_pathspecs(const Invocation& run);

// The same, where no path stands for the current folder.
Answer<std::vector<std::string>> paths_within_here(const Invocation& run,
                                                   std::vector<std::string> typed);

// Adds `paths` to a tool's arguments.
Answer<> add_paths(const Invocation& run, std::span<const std::string> typed, Json& arguments);

// True if the work tree has it. Under the name fossick, also if the pin does.
bool path_exists(Invocation& run, const std::string& typed);

// The way from the current folder to a path.
std::string path_from_here(const Invocation& run, std::string_view path);

// What --stdin stands for: a path a line, which may be quoted, or with -z each ended by NUL.
Answer<std::vector<std::string>> paths_on_input(const Invocation& run);

}  // namespace fossick
