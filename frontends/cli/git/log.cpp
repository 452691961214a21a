#include "frontends/cli/git/log.hpp"

#include "frontends/cli/general_flags.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/typed_lines.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

constexpr auto kPageFlags = std::to_array<Flag>({
    {"--include", "body|changes|patch|refs|committer", "With --json, add this to each commit"},
    {"--glob-paths", "", "Paths are pathspecs, even for a pinned reader", "glob"},
});

Answer<> add_followed_lines(Invocation& run, Walk& walk) {
  const std::vector<std::string> ranges = run.flags.values("-L");
  const TypedLines lines = TypedLines::parse(ranges.front());
  if (ranges.size() > 1) return wrong_usage("more than one -L is not implemented");
  if (lines.path.empty() || !walk.paths.empty())
    return wrong_usage("-L needs START,END:PATH or :FUNCTION:PATH, and no other path");
  if (walk.is_search() || walk.tips.empty())
    return wrong_usage("-L needs one revision, and is not implemented with -S or -G");
  std::ranges::stable_partition(walk.tips, &Tip::is_excluded);
  const Place file{walk.tips.back().id.hex(), TRY(path_from_root(run, lines.path))};
  int64_t anchor = 1;
  TRY(lines.add_to(run, file, walk.arguments, anchor));
  walk.arguments.add("path", file.path).add("glob", false);
  return {};
}

}  // namespace

std::vector<FlagGroup> log_groups() {
  return {kWalkGroup,   kFormatGroup, kLogGroup,
          kChangeGroup, kColourGroup, {"Pages", kPageFlags, true}};
}

Answer<ExitStatus> print_log(Invocation& run, bool shows) {
  if (run.flags.has("--include") && !run.line.json)
    return wrong_usage("--include needs --json; -p and --stat print changes");
  LogOutput::Options options = TRY(LogOutput::Options::of(run, shows));
  if (run.flags.has("--walk-reflogs")) return print_reflog(run, run.line.words, std::move(options));
  Annotations annotations(run);
  Walk walk = TRY(Walk::of(run, annotations));
  if (run.flags.has("-L")) TRY(add_followed_lines(run, walk));
  LogOutput output(run, annotations, std::move(options));
  TRY(output.print(std::move(walk)));
  return output.status();
}

Command log_command() {
  return {"log",
          "[REV | RANGE]... [-- PATH...]",
          "List commits, newest first",
          log_groups(),
          [](Invocation& run) { return print_log(run, false); },
          nullptr,
          true};
}

}  // namespace fossick
