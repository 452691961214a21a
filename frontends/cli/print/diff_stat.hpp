#pragma once

#include <span>

#include "api/text/text_output.hpp"
#include "fossick/tools/diff.hpp"

namespace fossick {

// The bounds of --stat. Each is 0 if there is none.
struct StatLayout {
  size_t width = 0;
  size_t name_width = 0;
  size_t graph_width = 0;
  size_t count = 0;
};

// A file, with its name as it is printed.
struct StatRow {
  std::string name;
  const DiffFile* file = nullptr;

  bool is_conflict() const { return file->status == "conflicted"; }
  bool is_binary() const { return !is_conflict() && (!file->counts || !file->counts->added); }
  uint64_t added() const { return is_binary() || is_conflict() ? 0 : file->counts->added.value(); }
  uint64_t removed() const {
    return is_binary() || is_conflict() ? 0 : file->counts->removed.value();
  }
};

// The lines of --stat, without the last.
void print_stat(TextOutput& output, std::span<const StatRow> rows, const StatLayout& layout);
// That last line, which is also --shortstat.
void print_stat_total(TextOutput& output, std::span<const StatRow> rows);

// Such as `src/{a => b}.c`, for two names that need no quotes.
std::string rename_label(std::string_view before, std::string_view after);

}  // namespace fossick
