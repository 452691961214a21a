#include "frontends/cli/git/work_trees.hpp"

#include <ranges>

namespace fossick {
namespace {

Status read_head_of(const Invocation& run, const std::string& git_dir, WorkTree& tree) {
  Layout layout = run.repository.layout();
  layout.git_dir = git_dir;
  const Refs refs = TRY(Refs::open(layout, run.repository.format()));
  const std::string branch = TRY(refs.final_name("HEAD"));
  tree.head = TRY(refs.resolve(branch));
  tree.branch = branch == "HEAD" ? "" : run.served(branch);
  tree.path = run.served(std::move(tree.path));
  return {};
}

}  // namespace

Result<std::vector<WorkTree>> list_work_trees(const Invocation& run) {
  if (!run.screen.grants().live) return std::vector<WorkTree>();
  const Layout& layout = run.repository.layout();
  std::string_view main = layout.common_dir;
  skip_suffix(main, "/.git");
  std::vector<WorkTree> trees = {
      {.path = std::string(main), .is_bare = run.repository.format().is_bare}};
  TRY(read_head_of(run, layout.common_dir, trees.front()));

  for (const std::string& name : TRY(layout.roots.list(layout.common_dir + "/worktrees"))) {
    const std::string git_dir = concat(layout.common_dir, "/worktrees/", name);
    std::string link(trim_end(TRY(layout.roots.read_optional(git_dir, "gitdir")).view()));
    if (!link.ends_with("/.git")) continue;
    const Result<std::string> real = real_path(link, git_dir);
    if (real.ok() && !link.starts_with('/')) link = *real;
    WorkTree& tree = trees.emplace_back(std::string(trim_end(folder_part(link), "/")));
    TRY(read_head_of(run, git_dir, tree));
    if (TRY(link_status(git_dir + "/locked")).exists())
      tree.lock_reason =
          run.served(std::string(trim(TRY(layout.roots.read_optional(git_dir, "locked")).view())));
    tree.is_gone = !real.ok() && !tree.lock_reason;
  }
  std::ranges::sort(trees | std::views::drop(1), {}, &WorkTree::path);
  return trees;
}

}  // namespace fossick
