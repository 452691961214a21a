#pragma once

#include "api/call/tool.hpp"
#include "frontends/cli/console.hpp"
#include "frontends/cli/flags.hpp"

namespace fossick {

struct CommandLine;
struct Invocation;

// One row of the table of commands. It has one of the two functions.
struct Command {
  std::string_view name;
  std::string_view usage;
  std::string_view help;
  std::vector<FlagGroup> groups;
  // For a command for people, which reads a repository.
  Answer<ExitStatus> (*run)(Invocation& run) = nullptr;
  Result<ExitStatus> (*run_alone)(const CommandLine& line, Console& console) = nullptr;

  bool has_pages = false;            // So it takes --json.
  std::string_view writing_flags;    // Those with which git would write, each between spaces.
  std::string_view exclusive_flags;  // The keys of those of which only one may be typed, likewise.
  const Tool* tool = nullptr;        // The flags of its arguments are the command's too.
  bool is_gits = false;

  // The groups that exist under that name. `tool_flags` keeps the rows that are made of a tool's.
  std::vector<FlagGroup> flag_groups(bool is_git, std::vector<Flag>& tool_flags) const;
};

}  // namespace fossick
