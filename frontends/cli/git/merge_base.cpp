#include <ranges>

#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {
namespace {

constexpr auto kMergeBaseFlags = std::to_array<Flag>({
    {"-a,--all", "", "Print each of the best"},
    {"--is-ancestor", "", "Exit with 1 unless the first is an ancestor of the second"},
});

Answer<ExitStatus> run_merge_base(Invocation& run) {
  const bool asks = run.flags.has("--is-ancestor");
  if (run.line.words.size() < 2 || (asks && (run.line.words.size() > 2 || run.flags.has("--all"))))
    return wrong_usage("merge-base needs two revisions");
  std::vector<const Commit*> commits;
  commits.reserve(run.line.words.size());
  for (const std::string& word : run.line.words)
    commits.push_back(TRY(run.load(TRY(find_commit(run, word)))));
  const std::vector<const Commit*> bases = TRY(merge_bases(
      run.reader, *run.call.commits->table(), *commits.front(), Commit::List(commits).subspan(1)));
  if (asks) return status_of_answer(std::ranges::contains(bases, commits.front()));
  for (const Commit* base : bases | std::views::take(run.flags.has("--all") ? bases.size() : 1))
    run.print_record(base->id().hex());
  return status_of_answer(!bases.empty());
}

}  // namespace

Command merge_base_command() {
  return {"merge-base",
          "REV REV...",
          "Print the best common ancestor",
          {{.flags = kMergeBaseFlags}},
          run_merge_base};
}

}  // namespace fossick
