#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/log_output.hpp"

namespace fossick {
namespace {

constexpr auto kRevListFlags = std::to_array<Flag>({
    {"--count", "", "Print only how many there are"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"--no-commit-header", "", "Print no id above a format of placeholders"},
    {"--quiet", "", "Print nothing"},
});

Answer<ExitStatus> run_rev_list(Invocation& run) {
  const TypedFlags& flags = run.flags;
  if (run.line.words.empty() &&
      flags.last_of({"--all", "--branches", "--tags", "--remotes"}).empty()) {
    run.console.fail("rev-list needs a revision");
    return run.line.is_git ? ExitStatus::kGitUsage : ExitStatus::kUnusable;
  }
  const bool prints = !flags.has("--count") && !flags.has("--quiet");
  const bool has_format = prints && !flags.last_of({"--oneline", "--pretty", "--format"}).empty();
  CommitStyle style = TRY(read_commit_style(run, ""));
  style.ends_records = true;
  style.has_notes = style.maps_people = style.decorates = false;
  style.tab_width = 0;
  Annotations annotations(run);
  Walk walk = TRY(Walk::of(run, annotations));
  ask_for(has_format ? style : CommitStyle{CommitStyle::Kind::kCustom}, walk.arguments);
  if (style.has_parents && !walk.paths.empty() && !walk.lists_only_tips) {
    if (flags.has("--full-history"))
      return wrong_usage("--full-history is not implemented with --parents");
    walk.arguments.add("rewritesParents", true)
        .add("order", walk.arguments["order"].is_null() ? "walk" : Json(walk.arguments["order"]));
  }
  const HashSet<std::string> left = std::ranges::any_of(walk.tips, &Tip::is_left)
                                        ? TRY(walk.left_side(run))
                                        : HashSet<std::string>();
  CommitPrinter printer(run, annotations, style, run.console);
  printer.always_names_commit = !flags.has("--no-commit-header");
  std::array<size_t, 2> counts{};
  TRY(walk.visit(run,
                 [&](const CommitInfo& info, const CommitExtras& extras,
                     std::span<const std::string>) -> Answer<> {
                   ShownCommit commit(run, info, extras);
                   if (left.contains(info.commit)) commit.mark = '<';
                   ++counts.at(commit.mark == '<' ? 0 : 1);
                   if (has_format)
                     TRY(printer.print(commit));
                   else if (prints)
                     run.console.print(printer.ids_of(commit) + '\n');
                   return {};
                 }));
  if (flags.has("--count"))
    run.print_record(flags.has("--left-right") ? concat(counts[0], '\t', counts[1])
                                               : concat(counts[0] + counts[1]));
  return ExitStatus::kServed;
}

}  // namespace

Command rev_list_command() {
  return {"rev-list",
          "REV | RANGE... [-- PATH...]",
          "List or count the ids of commits",
          {{.flags = kRevListFlags}, kWalkGroup, kFormatGroup},
          run_rev_list};
}

}  // namespace fossick
