#pragma once

#include "frontends/cli/print/shown_commit.hpp"

namespace fossick {

// Prints what a log says of each commit, before any changes.
class CommitPrinter {
 public:
  // All are borrowed. `output` may draw a graph.
  CommitPrinter(Invocation& run, Annotations& annotations, const CommitStyle& style,
                TextOutput& output)
      : run_(run), annotations_(annotations), style_(style), output_(output) {}

  // Parts this commit from the one before it.
  void begin_record();
  Status print(ShownCommit& commit);
  // The commit's mark, its id and its parents', as far as the style has them.
  std::string ids_of(const ShownCommit& commit);
  // Prints a tag's name, tagger and message, or the first line of a tree.
  Status print_tag(std::string_view stored);
  void print_heading(std::string_view heading);

  // As `git rev-list` has it: "commit ID", also above a format of one's own.
  bool always_names_commit = false;

 private:
  Status add_first_line(StyledText& out, ShownCommit& commit);
  Status add_headers(std::string& out, ShownCommit& commit);
  Status add_person(std::string& out, std::string_view role, std::string_view line);
  void add_message(std::string& out, std::string_view message) const;

  Invocation& run_;
  Annotations& annotations_;
  const CommitStyle& style_;
  TextOutput& output_;
  const char record_end_ = run_.flags.has("-z") ? '\0' : '\n';
  bool has_printed_ = false;
};

}  // namespace fossick
