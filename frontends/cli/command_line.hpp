#pragma once

#include "frontends/cli/command.hpp"

namespace fossick {

// What was typed, checked for form only.
struct CommandLine {
  bool is_git = false;               // The program was started under that name.
  const Command* command = nullptr;  // Null only with --help or --version.
  TypedFlags general;
  TypedFlags flags;                               // The command's own, with its words.
  std::vector<std::string> words;                 // Before any `--`.
  std::optional<std::vector<std::string>> paths;  // After it.
  bool json = false;

  std::string_view name() const { return command->name; }
  // Those before and after `--`, for a command that takes only paths.
  std::vector<std::string> all_words() const {
    std::vector<std::string> all = words;
    if (paths) all.append_range(*paths);
    return all;
  }

  // `typed` lacks the program's name, and `commands` is borrowed. Errors are kInvalid.
  static Result<CommandLine> parse(std::vector<std::string> typed, bool is_git,
                                   std::span<const Command> commands);
};

}  // namespace fossick
