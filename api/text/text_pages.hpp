#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "api/text/text_output.hpp"
#include "fossick/reply.hpp"

namespace fossick {

// Prints the pages of one query as git would print the whole answer.
class TextPages {
 public:
  struct Style {
    bool one_line = false;  // For each commit of a log.
    bool is_for_model =
        false;  // All ids are short, and a commit has one line unless it brings its body.
    std::function<std::string_view(std::string_view id)> shorten;
  };

  TextPages(TextOutput& output, Style style) : output_(output), style_(std::move(style)) {}

  // Returns false for a page that has no printer.
  bool print(const Reply& reply);

  // Says on standard error what the answer lacks.
  void finish();
  void note_labels(const std::vector<std::string>& labels);

 private:
  void print(const BranchesPage& page);
  void print(const StatsPage& page);
  void print(const StatusPage& page);
  void print(const ShowPage& page);
  void print(const DiffPage& page);
  void print(const LogPage& page);
  void print(const SearchPage& page);
  void print(const BlamePage& page);
  void print(const CommitPage& page);
  void print(const TagsPage& page);
  void print(const FilesPage& page);
  void print(const GrepPage& page);
  void print_commit(const CommitInfo& info, const CommitExtras& extras = {});
  void print_extras(const CommitExtras& extras);
  void print_body(std::string_view body, bool begins);
  void print_with_short_ids(std::string_view patch);
  bool has_one_line(const CommitExtras& extras) const {
    return style_.one_line || (style_.is_for_model && !extras.body);
  }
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
  const Style style_;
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
