#pragma once

#include <cstdint>
#include <string>

#include "api/text/text_output.hpp"
#include "fossick/pages.hpp"

namespace fossick {

// Prints the pages of one query as git would print the whole answer.
class TextPages {
 public:
  // A log may have each commit on `one_line`.
  TextPages(TextOutput& output, bool one_line) : output_(output), one_line_(one_line) {}

  void print(const ShowPage& page);
  void print(const DiffPage& page);
  void print(const LogPage& page);
  void print(const SearchPage& page);
  void print(const BlamePage& page);
  void print(const CommitPage& page);
  void print(const TagsPage& page);
  void print(const FilesPage& page);
  void print(const GrepPage& page);

  // Says on standard error what the answer lacks.
  void finish();
  void note_labels(const PageBase& page);

 private:
  void print_commit(const CommitInfo& info);
  void print_files(const std::vector<DiffFile>& files);
  void print_patch(std::string_view patch);
  void print_counts(const DiffFile& file);
  void print_match_files(const SearchMatch& match);
  void print_grep_line(const std::string& path, uint64_t line, std::string_view separator,
                       std::string_view text);
  void note_unmatched(const std::optional<std::vector<std::string>>& paths, std::string_view fact);
  void note_lossy(bool lossy);
  void note(std::string message);

  TextOutput& output_;
  bool one_line_;
  std::vector<std::string> notes_;
  std::string last_commit_;
  bool is_in_patch_header_ = false;
  bool has_listed_files_ = false;

  // Context that may yet turn out to be a match itself, and the last line printed before it.
  std::string grep_path_;
  uint64_t grep_line_ = 0;
  std::vector<std::string> grep_after_;
};

}  // namespace fossick
