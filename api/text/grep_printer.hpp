#pragma once

#include <functional>

#include "api/text/text_output.hpp"
#include "fossick/tools/grep.hpp"

namespace fossick {

// Prints matches as `git grep` does: each line once, however their contexts overlap.
class GrepPrinter {
 public:
  struct Style {
    size_t before = SIZE_MAX;  // At most so many of a match's lines of context.
    size_t after = SIZE_MAX;
    bool has_names = true;
    bool has_numbers = true;
    bool has_headings = false;  // A file's name stands above its lines.
    bool has_breaks = false;    // An empty line stands between files.
    bool separates_by_nul = false;
    // If set, only these parts of a line are printed.
    std::function<std::vector<std::string_view>(std::string_view line)> parts_of;
  };

  GrepPrinter(TextOutput& output, Style style) : output_(output), style_(std::move(style)) {}

  void print(const std::string& name, const GrepMatch& match);
  // Prints the last match's context.
  void finish() { print_context_before(UINT64_MAX); }

 private:
  void print_context_before(uint64_t line);
  void print_line(uint64_t line, char sign, std::string_view text);

  TextOutput& output_;
  const Style style_;
  std::optional<std::string> name_;
  uint64_t last_line_ = 0;
  std::vector<std::string> after_;  // Context that may yet turn out to be a match itself.
};

}  // namespace fossick
