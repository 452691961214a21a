#pragma once

#include "frontends/cli/git/change_flags.hpp"
#include "frontends/cli/git/walk_flags.hpp"
#include "frontends/cli/print/commit_printer.hpp"
#include "frontends/cli/print/graph_output.hpp"

namespace fossick {

inline constexpr auto kFormatFlags = std::to_array<Flag>({
    {"--oneline", "", "Print each commit's short id and subject"},
    {"--pretty", "[FORMAT]", "oneline, short, medium, full, fuller, raw, reference or format:…"},
    {"--format", "FORMAT", "The same, or placeholders such as %h and %s"},
    {"--date", "STYLE", "relative, short, iso, iso-strict, rfc, raw, unix, human or format:…"},
    {"--relative-date", "", "As --date=relative"},
    {"--abbrev-commit", "", "Shorten each commit's id"},
    {"--no-abbrev-commit", "", "Do not"},
    {"--parents", "", "Print the parents' ids too"},
    {"--left-right", "", "Mark each commit's side of A...B"},
});
inline constexpr FlagGroup kFormatGroup{"Formats", kFormatFlags};

inline constexpr auto kLogFlags = std::to_array<Flag>({
    {"--decorate", "[short|full|auto|no]", "Name the refs at each commit"},
    {"--no-decorate", "", "Do not"},
    {"--graph", "", "Draw the lines of history"},
    {"-S", "TEXT", "Only commits that change how often a file has this"},
    {"-G", "PATTERN", "Only those that add or remove such a line"},
    {"--pickaxe-regex", "", "-S takes a pattern"},
    {"--follow", "", "Go on through one file's renames and copies", "follow"},
    {"-L", "START,END:PATH", "Follow these lines, or :FUNCTION:PATH"},
    {"-g,--walk-reflogs", "", "List where a ref has been"},
    {"-m", "", "Compare a merge with each parent"},
    {"-c", "", "Compare it with all at once"},
    {"--cc", "", "The same, without what only takes one side"},
    {"--diff-merges", "off|first-parent|separate|combined|dense-combined", "Choose among those"},
    {"--no-diff-merges", "", "Compare no merge"},
    {"--show-notes,--notes", "", "Print notes"},
    {"--no-notes", "", "Do not"},
    {"--mailmap,--use-mailmap", "", "Name people as .mailmap does"},
    {"--no-mailmap,--no-use-mailmap", "", "Do not"},
    {"--no-expand-tabs", "", "Keep a message's tabs"},
    {"-q,--quiet", "", "Print no changes"},
    {"--root", "", "Always so"},
    {"--no-show-signature", "", "Always so"},
});
inline constexpr FlagGroup kLogGroup{"Logs", kLogFlags};

// By the flags for formats. `usual` is the format without any.
Answer<CommitStyle> read_commit_style(const Invocation& run, std::string_view usual = "medium");

// Sets the arguments that bring what `style` prints.
void ask_for(const CommitStyle& style, Json& arguments);

// Prints commits with their changes, as log and show do.
class LogOutput {
 public:
  enum class Merges : uint8_t { kOff, kFirstParent, kSeparate, kCombined, kDense };
  struct Options {
    CommitStyle style;
    ChangeOptions changes;
    Merges merges = Merges::kOff;
    bool compares_only_merges = false;

    // A command that `shows` prints patches unless it is told otherwise.
    static Answer<Options> of(const Invocation& run, bool shows,
                              std::string_view usual_format = "medium");
  };

  LogOutput(Invocation& run, Annotations& annotations, Options options)
      : run_(run), annotations_(annotations), options_(std::move(options)) {}

  // `places` has one for each of the walk's tips, if they come from a reflog.
  Answer<> print(Walk walk, std::span<const ReflogPlace> places = {});

  CommitPrinter& commits() { return commits_; }
  ExitStatus status() const {
    return changes_.has_found_faults() ? ExitStatus::kGitFoundFaults : ExitStatus::kServed;
  }

 private:
  using Files = ChangePrinter::Files;

  Answer<> complete(Walk& walk) const;
  Answer<> print_commit(const Walk& walk, ShownCommit& commit, const CommitExtras& extras);
  Answer<> print_merge(const Walk& walk, ShownCommit& commit, Commit::List parents);
  Answer<> print_combined(ShownCommit& commit, const Json& which);
  Status print_header(ShownCommit& commit);
  Status print_with(ShownCommit& commit, Files listed, Files patches);
  size_t indent() const { return has_graph_ ? graph_.width() : 0; }

  Invocation& run_;
  Annotations& annotations_;
  const Options options_;
  const ChangeFormat& format_ = options_.changes.format;
  const bool has_graph_ = run_.flags.has("--graph");
  GraphOutput graph_{run_.console};
  std::optional<std::vector<std::string>> graph_parents_;  // Until the commit is drawn.
  TextOutput& output_ = has_graph_ ? static_cast<TextOutput&>(graph_) : run_.console;
  CommitPrinter commits_{run_, annotations_, options_.style, output_};
  ChangePrinter changes_{run_, format_, output_};
};

}  // namespace fossick
