#pragma once

#include "frontends/cli/git/annotations.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"

namespace fossick {

inline constexpr auto kWalkFlags = std::to_array<Flag>({
    {"-N,-n,--max-count", "N", "Stop after N commits"},
    {"--skip", "N", "Leave out the first N"},
    {"--all", "", "Start at every ref, and HEAD"},
    {"--branches", "[GLOB]", "Start at the branches"},
    {"--tags", "[GLOB]", "Start at the tags"},
    {"--remotes", "[GLOB]", "Start at the remote branches"},
    {"--exclude", "GLOB", "Leave these out of the next of those four"},
    {"--not", "", "Leave out the revisions that follow"},
    {"--no-walk", "[sorted|unsorted]", "List only the revisions themselves"},
    {"--first-parent", "", "Follow only first parents", "firstParent"},
    {"--merges", "", "Only merges"},
    {"--no-merges", "", "No merges"},
    {"--min-parents", "N", "Only commits with so many parents or more"},
    {"--max-parents", "N", "Only those with so many or fewer"},
    {"--after,--since", "DATE", "Stop at this date"},
    {"--since-as-filter", "DATE", "Leave out what is older, and go on"},
    {"--before,--until", "DATE", "Leave out what is newer"},
    {"--author", "PATTERN", "Only those by such an author"},
    {"--committer", "PATTERN", "Only those by such a committer"},
    {"--grep", "PATTERN", "Only those with such a message"},
    {"--all-match", "", "Every --grep must match"},
    {"--invert-grep", "", "No --grep may match", "invertsMessage"},
    {"-i,--regexp-ignore-case", "", "Patterns ignore case", "ignoreCase"},
    {"-E,--extended-regexp", "", "Patterns are extended ones"},
    {"-F,--fixed-strings", "", "Patterns are plain text"},
    {"-P,--perl-regexp", "", "Patterns are RE2's"},
    {"--basic-regexp", "", "Patterns are basic ones, as usual"},
    {"--full-history", "", "With paths, follow every parent of a merge", "fullHistory"},
    {"--topo-order", "", "Keep each line of history together", "order", "topo"},
    {"--date-order", "", "List no parent before its children", "order", "date"},
    {"--reverse", "", "Oldest first", "reverse"},
});
inline constexpr FlagGroup kWalkGroup{"Commits", kWalkFlags};

// The commits that a command's flags and words ask for.
struct Walk {
  std::vector<Tip> tips;           // Commits.
  std::vector<std::string> paths;  // As they were typed.
  bool lists_only_tips = false;
  Json arguments;  // For history_log or history_search, but for the tips and the paths.

  // Without a revision, it starts at the pin.
  static Answer<Walk> of(Invocation& run, Annotations& annotations);
  // Only the flags.
  static Answer<Walk> without_tips(Invocation& run, Annotations& annotations);

  bool is_search() const { return !arguments["needle"].is_null(); }

  // `parents` are those that are listed too, if the arguments ask for them.
  using Visitor = FunctionRef<Answer<>(const CommitInfo& commit, const CommitExtras& extras,
                                       std::span<const std::string> parents)>;
  Answer<> visit(Invocation& run, Visitor visitor) const;

  // The commits that only the A of an A...B has.
  Answer<HashSet<std::string>> left_side(Invocation& run) const;
};

// Adds the commits that a word stands for, in the order in which git takes them.
Answer<> add_tips(Invocation& run, std::string_view word, bool is_negated, std::vector<Tip>& tips);

// Sets `range`, or `revisions` for what that cannot say.
void name_tips(std::span<const Tip> tips, Json& arguments);

// As a tool takes it.
Answer<std::string> typed_date_for_tool(std::string_view typed);

}  // namespace fossick
