#include "frontends/cli/print/operation_text.hpp"

#include <ranges>

namespace fossick {
namespace {

Result<std::vector<std::string>> read_rebase_steps(Invocation& run, std::string_view file) {
  std::vector<std::string> steps;
  const std::string text = TRY(read_state_file(run, concat("rebase-merge/", file))).value_or("");
  for (const std::string_view line : split(text, '\n')) {
    if (trim(line).empty() || trim(line).starts_with('#')) continue;
    std::vector<std::string_view> words = split(trim(line), ' ');
    for (std::string_view& word : words | std::views::drop(1) | std::views::take(2)) {
      if (ObjectId::from_hex(word, run.reader.hash())) word = run.shorten(word);
    }
    steps.push_back(join(words, " "));
  }
  return steps;
}

Status describe_rebase_steps(StatusText& out, Invocation& run) {
  constexpr size_t kShown = 2;
  const std::vector<std::string> done = TRY(read_rebase_steps(run, "done"));
  const std::vector<std::string> next = TRY(read_rebase_steps(run, "git-rebase-todo"));
  if (done.empty())
    out.line("No commands done.");
  else
    out.line("Last command", done.size() == 1 ? "" : "s", " done (",
             counted(done.size(), "command"), " done):");
  for (const std::string& step : std::span(done).last(std::min(kShown, done.size())))
    out.line("   ", step);
  const Layout& layout = run.repository.layout();
  if (done.size() > kShown)
    out.hint("see more in file ",
             layout.git_dir == layout.work_tree.value_or("") + "/.git" ? ".git"
                                                                       : run.served(layout.git_dir),
             "/rebase-merge/done");

  if (next.empty())
    out.line("No commands remaining.");
  else
    out.line("Next command", next.size() == 1 ? "" : "s", " to do (",
             counted(next.size(), "remaining command"), "):");
  for (const std::string& step : next | std::views::take(kShown)) out.line("   ", step);
  if (!next.empty()) out.hint("use \"git rebase --edit-todo\" to view and edit");
  return {};
}

// True once HEAD has moved back from the commit that a rebase stopped at.
Result<bool> is_splitting(const Invocation& run) {
  const std::string amended(trim(TRY(read_state_file(run, "rebase-merge/amend")).value_or("")));
  const std::string start(trim(TRY(read_state_file(run, "rebase-merge/orig-head")).value_or("")));
  if (amended.empty() || start.empty()) return false;
  return TRY(run.repository.refs().resolve(amended == start ? "HEAD" : "ORIG_HEAD")).hex() != start;
}

Status describe_rebase(StatusText& out, Invocation& run, const HeadState& state, bool has_conflicts,
                       bool is_dirty) {
  const std::string what =
      concat("rebasing branch '", state.rebased_branch, "' on '", state.onto, "'.");
  if (has_conflicts || !state.is_interactive || TRY(read_state_file(run, "MERGE_MSG"))) {
    out.line("You are currently ", state.rebased_branch.empty() ? "rebasing." : what);
    out.hint(has_conflicts ? "fix conflicts and then run" : "all conflicts fixed: run",
             " \"git rebase --continue\"");
    if (has_conflicts) out.hint("use \"git rebase --skip\" to skip this patch");
    if (has_conflicts) out.hint("use \"git rebase --abort\" to check out the original branch");
    return {};
  }
  const bool splits = is_dirty && TRY(is_splitting(run));
  out.line("You are currently ", splits ? "splitting" : "editing", " a commit ",
           state.rebased_branch.empty() ? "during a rebase." : "while " + what);
  out.hint(splits ? "Once your working directory is clean, run \"git rebase --continue\""
                  : "use \"git commit --amend\" to amend the current commit");
  if (!splits) out.hint("use \"git rebase --continue\" once you are satisfied with your changes");
  return {};
}

void describe_picking(StatusText& out, std::string_view verb, const std::string& commit,
                      bool has_conflicts) {
  if (commit.empty())
    out.line(to_upper(verb.front()), verb.substr(1), " currently in progress.");
  else
    out.line("You are currently ", verb, "ing commit ", commit, '.');
  const std::string next = concat("run \"git ", verb, " --continue\"");
  if (has_conflicts)
    out.hint("fix conflicts and ", next);
  else
    out.hint(commit.empty() ? next + " to continue" : "all conflicts fixed: " + next);
  out.hint("use \"git ", verb, " --skip\" to skip this patch");
  out.hint("use \"git ", verb, " --abort\" to cancel the ", verb, " operation");
}

Status describe_mail(StatusText& out, const Invocation& run) {
  const bool is_empty = TRY(read_state_file(run, "rebase-apply/patch")) == "";
  out.line("You are in the middle of an am session.");
  if (is_empty)
    out.line("The current patch is empty.");
  else
    out.hint("fix conflicts and then run \"git am --continue\"");
  out.hint("use \"git am --skip\" to skip this patch");
  if (is_empty) out.hint("use \"git am --allow-empty\" to record this patch as an empty commit");
  out.hint("use \"git am --abort\" to restore the original branch");
  return {};
}

}  // namespace

Answer<> describe_operation(StatusText& out, Invocation& run, const HeadState& state,
                            bool has_conflicts, bool is_dirty) {
  const size_t start = out.text.size();
  if (state.is_interactive) TRY(describe_rebase_steps(out, run));
  if (state.is_merging) {
    out.line(state.is_interactive ? "\n" : "",
             has_conflicts ? "You have unmerged paths."
                           : "All conflicts fixed but you are still merging.");
    out.hint(has_conflicts ? "fix conflicts and run \"git commit\""
                           : "use \"git commit\" to conclude merge");
    if (has_conflicts) out.hint("use \"git merge --abort\" to abort the merge");
  } else if (state.is_applying_mail) {
    TRY(describe_mail(out, run));
  } else if (state.is_rebasing) {
    TRY(describe_rebase(out, run, state, has_conflicts, is_dirty));
  } else if (state.picked || state.reverted) {
    describe_picking(out, state.picked ? "cherry-pick" : "revert",
                     state.picked ? *state.picked : *state.reverted, has_conflicts);
  }
  if (out.text.size() > start) out.line("");
  if (!state.bisected_from) return {};
  out.line("You are currently bisecting",
           state.bisected_from->empty()
               ? ""
               : concat(", started from branch '", *state.bisected_from, '\''),
           '.');
  out.hint("use \"git bisect reset\" to get back to the original branch");
  out.line("");
  return {};
}

}  // namespace fossick
