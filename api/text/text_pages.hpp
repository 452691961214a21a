#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "api/text/grep_printer.hpp"
#include "api/text/notes.hpp"
#include "api/text/patch_printer.hpp"
#include "api/text/text_output.hpp"
#include "fossick/reply.hpp"

namespace fossick {

// Prints the pages of one query briefly, in git's look: for models, and for Fossick's own commands.
class TextPages {
 public:
  struct Style {
    // All ids are short, and a commit has one line unless it brings its body.
    bool is_for_model = false;
    std::function<std::string_view(std::string_view id)> shorten;
  };

  TextPages(TextOutput& output, Notes& notes, Style style)
      : output_(output), notes_(notes), style_(std::move(style)) {}

  // Returns false for a page that has no printer.
  bool print(const Reply& reply);

  // Call it after the last page.
  void finish();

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
  bool has_one_line(const CommitExtras& extras) const {
    return style_.is_for_model && !extras.body;
  }
  void print_files(const std::vector<DiffFile>& files);
  void print_counts(const DiffFile& file);
  void print_match_files(const SearchMatch& match);
  void note_unmatched(const std::optional<std::vector<std::string>>& paths, std::string_view fact);

  TextOutput& output_;
  Notes& notes_;
  const Style style_;
  PatchPrinter patches_{output_,
                        style_.is_for_model && style_.shorten
                            ? [this](std::string_view id, bool) { return style_.shorten(id); }
                            : PatchPrinter::Shortener()};
  GrepPrinter grep_{output_, {}};
  std::string last_commit_;
  bool has_listed_files_ = false;
};

}  // namespace fossick
