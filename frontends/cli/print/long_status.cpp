#include "frontends/cli/print/long_status.hpp"

#include <map>

#include "base/platform/system.hpp"
#include "frontends/cli/print/operation_text.hpp"
#include "frontends/cli/print/text_width.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "worktree/staged_files.hpp"

namespace fossick {
namespace {

bool is_tracked_change(const std::optional<std::string>& status) {
  return status && status != "conflicted" && status != "untracked" && status != "ignored";
}

class LongStatus {
 public:
  LongStatus(Invocation& run, const StatusFacts& facts, HeadState state)
      : run_(run), facts_(facts), state_(std::move(state)) {}

  Answer<> print() {
    const bool has_staged =
        any([](const StatusEntry& entry) { return is_tracked_change(entry.staged); });
    const bool has_conflicts =
        any([](const StatusEntry& entry) { return entry.conflict.has_value(); });
    const bool has_unstaged =
        any([](const StatusEntry& entry) { return is_tracked_change(entry.unstaged); });
    describe_head();
    TRY(describe_operation(out_, run_, state_, has_conflicts, has_conflicts || has_unstaged));
    TRY(describe_sparseness());
    if (is_first()) out_.line("\nNo commits yet\n");
    if (has_staged) print_staged();
    if (has_conflicts) print_conflicts();
    if (has_unstaged) print_unstaged();
    const bool has_untracked = print_others("untracked", "Untracked", "add");
    print_others("ignored", "Ignored", "add -f");

    const auto end = [this](std::string_view text, std::string_view hint) {
      out_.line(text, out_.has_hints ? concat(" (", hint, ')') : "");
    };
    if (has_staged || (state_.is_merging && !has_conflicts)) {
      if (!facts_.lists_untracked)
        end("Untracked files not listed", "use -u option to show untracked files");
    } else if (has_conflicts || has_unstaged) {
      end("no changes added to commit", R"(use "git add" and/or "git commit -a")");
    } else if (has_untracked) {
      end("nothing added to commit but untracked files present", "use \"git add\" to track");
    } else if (is_first() || !facts_.lists_untracked) {
      end("nothing to commit", is_first() ? "create/copy files and use \"git add\" to track"
                                          : "use -u to show untracked files");
    } else {
      out_.line("nothing to commit, working tree clean");
    }
    run_.console.print(out_.text);
    return {};
  }

 private:
  bool any(FunctionRef<bool(const StatusEntry&)> test) const {
    return std::ranges::any_of(facts_.entries, test);
  }
  bool is_first() const { return facts_.head.id.empty(); }

  void describe_head() {
    std::string_view branch = facts_.head.target;
    skip_prefix(branch, kBranchPrefix);
    if (!branch.empty())
      out_.line("On branch ", branch);
    else if (state_.is_rebasing)
      out_.line(state_.is_interactive ? "interactive " : "", "rebase in progress; onto ",
                state_.onto);
    else
      out_.line(state_.detached_from.empty() ? "Not currently on any branch."
                                             : state_.detachment());
    if (facts_.upstream.empty() || is_first()) return;

    const auto& [name, is_gone, ahead, behind] = facts_.tracking;
    const std::string upstream = concat('\'', facts_.upstream, '\'');
    if (is_gone) {
      out_.line("Your branch is based on ", upstream, ", but the upstream is gone.");
      out_.hint("use \"git branch --unset-upstream\" to fixup");
    } else if (ahead > 0 && behind > 0) {
      out_.line("Your branch and ", upstream, " have diverged,\nand have ", ahead, " and ", behind,
                " different commits each, respectively.");
      out_.hint("use \"git pull\" if you want to integrate the remote branch with yours");
    } else if (ahead > 0) {
      out_.line("Your branch is ahead of ", upstream, " by ", counted(ahead, "commit"), '.');
      if (pushes_upstream(branch)) out_.hint("use \"git push\" to publish your local commits");
    } else if (behind > 0) {
      out_.line("Your branch is behind ", upstream, " by ", counted(behind, "commit"),
                ", and can be fast-forwarded.");
      out_.hint("use \"git pull\" to update your local branch");
    } else {
      out_.line("Your branch is up to date with ", upstream, '.');
    }
    out_.line("");
  }

  // git advises a push unless that would go to another branch.
  bool pushes_upstream(std::string_view branch) const {
    const std::string_view mode = run_.config.text("push.default");
    return (mode != "current" && mode != "matching") ||
           run_.config.text(concat("branch.", branch, ".merge")) == facts_.head.target;
  }

  Status describe_sparseness() {
    if (!run_.config.flag("core.sparseCheckout", false)) return {};
    const auto files = TRY(StagedFiles::read(run_.repository, run_.reader));
    const size_t count = files->entries().size();
    const auto skipped =
        static_cast<size_t>(std::ranges::count_if(files->entries(), [](const StagedEntry& entry) {
          return entry.has(StagedEntry::kSkipped);
        }));
    if (count > 0)
      out_.line("You are in a sparse checkout",
                run_.config.flag("index.sparse", false)
                    ? ""
                    : concat(" with ", 100 - 100 * skipped / count, "% of tracked files present"),
                ".\n");
    return {};
  }

  std::string name_of(const std::optional<std::string>& path) const {
    return path ? run_.quote(path_from_here(run_, *path)) : std::string(kWithheld);
  }

  void print_entry(const std::string& text, std::string_view style, std::string_view remark = "") {
    run_.console.print(std::exchange(out_.text, {}) + '\t');
    run_.console.print(text, style);
    out_.line(remark);
  }

  void print_change(const StatusEntry& entry, const std::string& status, std::string_view style,
                    std::string_view remark = "") {
    constexpr size_t kLabelWidth = 12;
    const std::string label =
        status == "added" ? "new file" : (status == "typechanged" ? "typechange" : status);
    print_entry(
        concat(aligned(label + ':', kLabelWidth),
               status == "renamed" ? name_of(entry.old_path) + " -> " : "", name_of(entry.path)),
        style, remark);
  }

  void hint_at_unstaging() {
    if (!state_.is_merging && state_.picked.value_or("").empty())
      out_.hint("use \"git ", is_first() ? "rm --cached" : "restore --staged",
                " <file>...\" to unstage");
  }

  void print_staged() {
    out_.line("Changes to be committed:");
    hint_at_unstaging();
    for (const StatusEntry& entry : facts_.entries) {
      if (is_tracked_change(entry.staged)) print_change(entry, *entry.staged, style::kAdded);
    }
    out_.line("");
  }

  void print_conflicts() {
    constexpr size_t kLabelWidth = 17;
    static const std::map<std::string_view, std::string_view> labels = {
        {"DD", "both deleted:"},  {"AU", "added by us:"},   {"UD", "deleted by them:"},
        {"UA", "added by them:"}, {"DU", "deleted by us:"}, {"AA", "both added:"},
        {"UU", "both modified:"}};
    out_.line("Unmerged paths:");
    hint_at_unstaging();
    const bool has_deleted = any(
        [](const StatusEntry& entry) { return entry.conflict && entry.conflict->contains('D'); });
    const bool has_kept =
        any([](const StatusEntry& entry) { return entry.conflict && entry.conflict != "DD"; });
    out_.hint("use \"git ",
              has_deleted && has_kept ? "add/rm <file>...\" as appropriate"
                                      : (has_kept ? "add <file>...\"" : "rm <file>...\""),
              " to mark resolution");
    for (const StatusEntry& entry : facts_.entries) {
      if (entry.conflict)
        print_entry(aligned(labels.at(*entry.conflict), kLabelWidth) + name_of(entry.path),
                    style::kRemoved);
    }
    out_.line("");
  }

  void print_unstaged() {
    out_.line("Changes not staged for commit:");
    out_.hint("use \"git ",
              any([](const StatusEntry& entry) { return entry.unstaged == "deleted"; }) ? "add/rm"
                                                                                        : "add",
              " <file>...\" to update what will be committed");
    out_.hint("use \"git restore <file>...\" to discard changes in working directory");
    if (any([](const StatusEntry& entry) {
          return entry.details &&
                 (entry.details->has_changes_within || entry.details->has_untracked_within);
        }))
      out_.hint("commit or discard the untracked or modified content in submodules");
    for (const StatusEntry& entry : facts_.entries) {
      if (!is_tracked_change(entry.unstaged)) continue;
      std::vector<std::string_view> facts;
      if (entry.details->has_new_commits) facts.emplace_back("new commits");
      if (entry.details->has_changes_within) facts.emplace_back("modified content");
      if (entry.details->has_untracked_within) facts.emplace_back("untracked content");
      print_change(entry, *entry.unstaged, style::kRemoved,
                   facts.empty() ? "" : concat(" (", join(facts, ", "), ')'));
    }
    out_.line("");
  }

  bool print_others(std::string_view kind, std::string_view title, std::string_view command) {
    if (!any([kind](const StatusEntry& entry) { return entry.unstaged == kind; })) return false;
    out_.line(title, " files:");
    out_.hint("use \"git ", command, " <file>...\" to include in what will be committed");
    for (const StatusEntry& entry : facts_.entries) {
      if (entry.unstaged == kind) print_entry(name_of(entry.path), style::kRemoved);
    }
    out_.line("");
    return true;
  }

  Invocation& run_;
  const StatusFacts& facts_;
  const HeadState state_;
  StatusText out_{run_.config.flag("advice.statusHints", true) &&
                  environment_variable("GIT_ADVICE") != "0"};
};

}  // namespace

Answer<> print_long_status(Invocation& run, RefList& refs, const StatusFacts& facts) {
  return LongStatus(run, facts, TRY(HeadState::read(run, refs))).print();
}

}  // namespace fossick
