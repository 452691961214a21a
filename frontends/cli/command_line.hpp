#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/call/tool.hpp"

namespace fossick {

// The flags that set a reader's options, as they were typed.
struct ReaderFlags {
  std::optional<std::string> config;
  Json options;  // Those that flags give directly, as a config file would.
  std::vector<std::string> limits;
  std::vector<std::string> secret_variables;
};

// What was typed, checked for form only.
struct CommandLine {
  // If not empty, the user asked only for this text.
  std::string help;

  std::string command;
  const Tool* tool = nullptr;  // If it is a tool's own command.
  ReaderFlags reader;
  bool json = false;
  std::string colour = "auto";

  std::vector<std::string> words;                 // Before any `--`.
  std::optional<std::vector<std::string>> paths;  // After it.
  Json arguments;                                 // The tool's arguments that flags give directly.
  std::optional<std::string> line_range;
  std::optional<std::string> diff_filter;
  bool staged = false;
  bool one_line = false;

  bool all_pages = false;
  uint64_t page = 1;
  bool lists_limits = false;
  std::string index_action;  // "status", "remove", or empty to build.

  // `typed` lacks the program's name. Errors are kInvalid.
  static Result<CommandLine> parse(std::span<const std::string> typed);
};

}  // namespace fossick
