#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "worktree/ignore_rules.hpp"
#include "worktree/staged_files.hpp"

namespace fossick {
namespace {

constexpr auto kCheckIgnoreFlags = std::to_array<Flag>({
    {"-q,--quiet", "", "Print nothing"},
    {"-v,--verbose", "", "Print the rule that decides"},
    {"-n,--non-matching", "", "With -v, list the other paths too"},
    {"--no-index", "", "Check tracked files too"},
    {"--stdin", "", "Read the paths from standard input"},
    {"-z", "", "With --stdin, all ends with NUL"},
});

std::string line_for(const Invocation& run, const IgnoreRules::Rule* rule,
                     const std::string& typed) {
  const bool ends_by_nul = run.flags.has("-z");
  const auto name_of = [&](const std::string& path) {
    return ends_by_nul ? run.served(path) : run.quote(run.served(path));
  };
  if (!run.flags.has("--verbose")) return name_of(typed);
  const char gap = ends_by_nul ? '\0' : ':';
  return concat(rule == nullptr
                    ? concat(gap, gap)
                    : concat(name_of(*rule->file), gap, rule->line, gap, run.served(rule->text)),
                ends_by_nul ? '\0' : '\t', name_of(typed));
}

Answer<ExitStatus> run_check_ignore(Invocation& run) {
  TRY(run.need_work_tree());
  const TypedFlags& flags = run.flags;
  std::vector<std::string> paths = run.line.all_words();
  if (paths.empty() != flags.has("--stdin") || (flags.has("-z") && !paths.empty()))
    return wrong_usage("check-ignore needs either paths or --stdin, and -z needs --stdin");
  if ((flags.has("--non-matching") && !flags.has("--verbose")) ||
      (flags.has("--quiet") && (flags.has("--verbose") || paths.size() > 1)))
    return wrong_usage("-n needs -v, and -q takes one path and no -v");
  if (flags.has("--stdin")) paths = TRY(paths_on_input(run));
  const auto staged =
      flags.has("--no-index") ? nullptr : TRY(StagedFiles::read(run.repository, run.reader));
  IgnoreRules rules(TRY(CheckoutSettings::read(run.repository)), {});
  FolderOpener folders(run.repository.layout().work_tree.value());
  bool has_found = false;
  for (const std::string& typed : paths) {
    const std::string whole = TRY(path_from_root(run, typed));
    const std::string path(trim_end(whole, "/"));
    const auto has_entry = [&](const std::string& start, bool is_whole) {
      const auto entry = std::ranges::lower_bound(staged->entries(), start, {}, &StagedEntry::path);
      return entry != staged->entries().end() &&
             (is_whole ? entry->path == start : entry->path.starts_with(start));
    };
    const bool is_tracked =
        path.empty() || (staged && (has_entry(whole, true) || has_entry(path + '/', false)));
    const IgnoreRules::Rule* rule =
        is_tracked
            ? nullptr
            : TRY(rules.match(folders, path,
                              whole != path || TRY(folders.stamp(path)).kind == FileKind::kFolder));
    if (rule != nullptr && !rule->ignores && !flags.has("--verbose")) rule = nullptr;
    has_found |= rule != nullptr;
    if (!flags.has("--quiet") && (rule != nullptr || flags.has("--non-matching")))
      run.print_record(line_for(run, rule, typed));
  }
  return status_of_answer(has_found);
}

}  // namespace

Command check_ignore_command() {
  return {"check-ignore",
          "PATH...",
          "Print those paths that are ignored",
          {{.flags = kCheckIgnoreFlags}},
          run_check_ignore};
}

}  // namespace fossick
