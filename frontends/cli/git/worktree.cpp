#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/ref_list.hpp"
#include "frontends/cli/git/work_trees.hpp"
#include "frontends/cli/print/text_width.hpp"

namespace fossick {
namespace {

constexpr auto kWorktreeFlags = std::to_array<Flag>({
    {"--porcelain", "", "Print it for programs"},
    {"-z", "", "With that, end lines with NUL"},
});

void print_for_programs(Invocation& run, const WorkTree& tree) {
  run.print_record("worktree " + tree.path);
  run.print_record(tree.is_bare ? "bare"
                                : "HEAD " + (tree.head.empty() ? run.zero_id() : tree.head.hex()));
  if (!tree.is_bare) run.print_record(tree.branch.empty() ? "detached" : "branch " + tree.branch);
  if (const auto& reason = tree.lock_reason)
    run.print_record(concat("locked", reason->empty() ? "" : " ",
                            run.flags.has("-z") ? *reason : run.quote(*reason)));
  if (tree.is_gone) run.print_record("prunable gitdir file points to non-existent location");
  run.print_record("");
}

Answer<ExitStatus> run_worktree(Invocation& run) {
  if (run.line.words != std::vector<std::string>{"list"})
    return wrong_usage("Fossick only reads, so worktree has only list");
  if (run.flags.has("-z") && !run.flags.has("--porcelain"))
    return wrong_usage("-z needs --porcelain");
  TRY(run.need_live());
  const std::vector<WorkTree> trees = TRY(list_work_trees(run));
  const auto id_of = [&run](const WorkTree& tree) {
    return std::string(
        run.shorten(tree.head.empty() || tree.is_bare ? run.zero_id() : tree.head.hex()));
  };
  size_t path_width = 0;
  size_t id_width = 0;
  for (const WorkTree& tree : trees) {
    path_width = std::max(path_width, width_of(run.quote(tree.path)));
    id_width = std::max(id_width, id_of(tree).size());
  }
  for (const WorkTree& tree : trees) {
    if (run.flags.has("--porcelain")) {
      print_for_programs(run, tree);
      continue;
    }
    const std::string branch = tree.branch.empty()
                                   ? "(detached HEAD)"
                                   : concat('[', TRY(RefList(run).shorten(tree.branch)), ']');
    run.print_record(
        concat(aligned(run.quote(tree.path), path_width + 1),
               tree.is_bare ? "(bare)" : concat(aligned(id_of(tree), id_width), ' ', branch),
               tree.lock_reason ? " locked" : "", tree.is_gone ? " prunable" : ""));
  }
  return ExitStatus::kServed;
}

}  // namespace

Command worktree_command() {
  return {"worktree", "list", "List the checkouts", {{.flags = kWorktreeFlags}}, run_worktree};
}

}  // namespace fossick
