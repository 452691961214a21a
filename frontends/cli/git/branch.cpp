#include "frontends/cli/general_flags.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/head_state.hpp"
#include "frontends/cli/git/ref_flags.hpp"
#include "frontends/cli/print/text_width.hpp"

namespace fossick {
namespace {

constexpr auto kBranchFlags = std::to_array<Flag>({
    {"-l,--list", "", "The words are patterns"},
    {"-a,--all", "", "List remote branches too"},
    {"-r,--remotes", "", "List only those"},
    {"-v,--verbose", "", "Print each one's commit; twice, its upstream too"},
    {"--show-current", "", "Print only the current branch's name"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"--no-abbrev", "", "Do not shorten them"},
});

Answer<std::string> describe_detached_head(Invocation& run, RefList& refs) {
  const HeadState state = TRY(HeadState::read(run, refs));
  if (state.is_rebasing)
    return concat("(no branch, rebasing ",
                  state.rebased_branch.empty() ? "detached HEAD " + state.detached_from
                                               : state.rebased_branch,
                  ')');
  if (state.bisected_from)
    return concat("(no branch, bisect started on ", *state.bisected_from, ')');
  return concat('(', state.detached_from.empty() ? "no branch" : state.detachment(), ')');
}

std::string_view without_kind(std::string_view name) {
  if (!skip_prefix(name, kBranchPrefix)) skip_prefix(name, kRemotePrefix);
  return name;
}

// The format of a local branch, or of a remote one.
std::string branch_format(const TypedFlags& flags, std::span<const Ref> refs, bool is_remote) {
  const std::string_view prefix =
      flags.last_of({"--all", "--remotes"}) == "--all" ? "remotes/" : "";
  const std::string mark =
      is_remote ? "  %(color:red)"
                : "%(if)%(HEAD)%(then)* %(color:green)%(else)%(if)%(worktreepath)%(then)+ "
                  "%(color:cyan)%(else)  %(end)%(end)";
  const std::string name = concat(is_remote ? prefix : "", "%(refname:lstrip=2)");
  const auto detail = std::ranges::count_if(
      flags.all, [](const TypedFlag& typed) { return typed.is("--verbose"); });
  if (detail == 0)
    return concat(mark, name, "%(color:reset)%(if)%(symref)%(then) -> %(symref:short)%(end)");

  size_t width = 0;
  for (const Ref& ref : refs)
    width = std::max(width, width_of(without_kind(ref.name)) +
                                (ref.name.starts_with(kRemotePrefix) ? prefix.size() : 0));
  const std::optional<int64_t> digits =
      flags.last_of({"--abbrev", "--no-abbrev"}) == "--no-abbrev" ? 0 : flags.number("--abbrev");
  const std::string id = concat(" %(objectname", digits == 0 ? "" : ":short",
                                digits > 0 ? concat('=', *digits) : "", ") ");
  const std::string start = concat(mark, "%(align:", width, ')', name, "%(end)%(color:reset)");
  if (is_remote)
    return concat(start, "%(if)%(symref)%(then) -> %(symref:short)%(else)", id, "%(subject)%(end)");
  if (detail == 1)
    return concat(start, id, "%(if)%(upstream:track)%(then)%(upstream:track) %(end)%(subject)");
  return concat(
      start, id,
      "%(if:notequals=*)%(HEAD)%(then)%(if)%(worktreepath)%(then)(%(worktreepath)) %(end)%(end)",
      "%(if)%(upstream)%(then)[%(upstream:short)%(if)%(upstream:track)%(then): "
      "%(upstream:track,nobracket)%(end)] %(end)%(subject)");
}

Answer<ExitStatus> run_branch(Invocation& run) {
  const TypedFlags& flags = run.flags;
  RefQuery query(run);
  const std::vector<std::string> patterns = run.line.all_words();
  if (!patterns.empty() && !flags.has("--list") && !query.has_filter())
    return wrong_usage("Fossick only reads, and this would make a branch; --list takes patterns");
  if (!run.screen.grants().all_branches)
    return wrong_usage("branch needs the host's option allBranches");
  const Ref head = TRY(query.list().head());
  if (flags.has("--show-current")) {
    if (flags.has("--list") || query.has_filter())
      return wrong_usage("--show-current lists nothing");
    if (!head.target.empty()) run.print_record(without_kind(head.target));
    return ExitStatus::kServed;
  }
  const std::string_view kinds = flags.last_of({"--all", "--remotes"});
  std::vector<Ref> refs = kinds == "--remotes"
                              ? std::vector<Ref>()
                              : TRY(query.list().under(std::string(kBranchPrefix)));
  if (!kinds.empty()) refs.append_range(TRY(query.list().under(std::string(kRemotePrefix))));
  const bool has_head = head.target.empty() && kinds != "--remotes" &&
                        (patterns.empty() || matches_any(patterns, "HEAD"));
  std::erase_if(refs, [&](const Ref& ref) {
    return !patterns.empty() &&
           !matches_any(patterns, without_kind(ref.name), flags.has("--ignore-case"));
  });
  if (has_head) refs.push_back({TRY(describe_detached_head(run, query.list())), head.id});
  TRY(query.filter_and_sort(refs));
  std::ranges::stable_partition(refs, [](const Ref& ref) { return ref.name.starts_with('('); });
  const std::array formats = {branch_format(flags, refs, false), branch_format(flags, refs, true)};
  TRY(query.print(refs, [&formats](const Ref& ref) -> std::string_view {
    return formats.at(ref.name.starts_with(kRemotePrefix) ? 1 : 0);
  }));
  return ExitStatus::kServed;
}

}  // namespace

Command branch_command() {
  return {.name = "branch",
          .usage = "[--list PATTERN...]",
          .help = "List branches",
          .groups = {{.flags = kBranchFlags}, kRefGroup, kColourGroup},
          .run = run_branch,
          .writing_flags =
              " -c -C -d -D -f -m -M -t -u --copy --delete --force --move --set-upstream-to "
              "--track --unset-upstream "};
}

}  // namespace fossick
