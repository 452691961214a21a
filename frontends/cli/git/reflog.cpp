#include "base/iso_date.hpp"
#include "frontends/cli/general_flags.hpp"
#include "frontends/cli/git/diff.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/log.hpp"

namespace fossick {
namespace {

// git lists a ref under the name that was typed, if its log lies there.
Answer<std::vector<ReflogPlace>> read_reflog(Invocation& run, RefList& refs, std::string name) {
  size_t first = 0;
  TRY(find_object(run, name));
  if (const size_t mark = name.find("@{"); mark != kNotFound) {
    const auto number =
        parse_number<size_t>(trim_end(std::string_view(name).substr(mark + 2), "}"));
    if (!number) return wrong_usage("a reflog can start only at a ref, or at REF@{N}");
    first = *number;
    name = mark == 0 ? TRY(refs.head()).target : name.substr(0, mark);
  }
  std::vector<ReflogEntry> entries;
  for (const std::string& full : Refs::expansions(name)) {
    entries = TRY(refs.find(full)) ? TRY(refs.reflog(full)) : std::vector<ReflogEntry>();
    if (entries.empty()) continue;
    if (full != "refs/" + name && full != concat(kBranchPrefix, name)) name = full;
    break;
  }
  std::vector<ReflogPlace> places;
  for (size_t number = first; number < entries.size(); ++number) {
    if (run.load(entries[number].after).ok())
      places.push_back({name, number, std::move(entries[number])});
  }
  return places;
}

Answer<ExitStatus> run_reflog(Invocation& run) {
  std::span<const std::string> words = run.line.words;
  const std::string action = words.empty() ? "" : words.front();
  if (action == "expire" || action == "delete" || action == "drop" || action == "write")
    return wrong_usage("Fossick only reads, and reflog ", action, " would write");
  if (action == "list" || action == "exists")
    return wrong_usage("reflog ", action, " is not implemented");
  return print_reflog(run, words.subspan(action == "show" ? 1 : 0),
                      TRY(LogOutput::Options::of(run, false, "oneline")));
}

Answer<ExitStatus> run_stash(Invocation& run) {
  const std::vector<std::string>& words = run.line.words;
  if (words.empty() || (words.front() != "list" && words.front() != "show"))
    return wrong_usage("Fossick only reads, so stash has only list and show");
  TRY(run.need_live());
  if (words.size() > (words.front() == "show" ? 2 : 1))
    return wrong_usage("stash ", words.front(), " was given too many arguments");
  if (words.front() == "list") {
    if (!TRY(RefList(run).find("refs/stash"))) return ExitStatus::kServed;
    LogOutput::Options options = TRY(LogOutput::Options::of(run, false, "tformat:%gd: %gs"));
    if (options.merges == LogOutput::Merges::kSeparate ||
        run.flags.last_of({"-c", "--cc", "--diff-merges", "--no-diff-merges"}).empty())
      options.merges = LogOutput::Merges::kFirstParent;
    return print_reflog(run, std::array{std::string("refs/stash")}, std::move(options));
  }
  for (const TypedFlag& typed : run.flags.all) {
    const std::string_view key = typed.flag.key();
    if (!typed.is_word() && find_flag(kChangeFlags, key) == nullptr &&
        find_flag(kColourFlags, key) == nullptr)
      return wrong_usage(key, " is not implemented for stash show");
  }
  const std::string name = words.size() == 1 ? "stash"
                                             : (parse_number<uint32_t>(words.back())
                                                    ? concat("stash@{", words.back(), '}')
                                                    : words.back());
  if (words.size() == 1 && !TRY(RefList(run).find("refs/stash"))) return ExitStatus::kGitNo;
  ChangeOptions options = TRY(ChangeOptions::of(run));
  if (!options.format.has_any() && !options.is_silenced) {
    (run.flags.all.size() == words.size() ? options.format.stat : options.format.patch) = true;
    options.arguments.add("namesOnly", false);
  }
  return print_diff(run, options, Json().add("head", TRY(find_commit(run, name)).hex()));
}

}  // namespace

Answer<ExitStatus> print_reflog(Invocation& run, std::span<const std::string> words,
                                LogOutput::Options options) {
  TRY(run.need_live());
  for (const std::string_view flag :
       {"--all", "--branches", "--tags", "--remotes", "--reverse", "--graph", "--follow", "-L",
        "--not", "-S", "-G", "--topo-order", "--date-order"}) {
    if (run.flags.has(flag)) return wrong_usage(flag, " is not implemented for a reflog");
  }
  if (!words.empty() && words.front().contains("@{")) options.style.has_typed_date = false;
  Annotations annotations(run);
  Walk walk = TRY(Walk::without_tips(run, annotations));
  const Operands operands = TRY(Operands::of(run, words));
  if (operands.revisions.size() > 1) return wrong_usage("only one reflog can be listed");
  std::vector<ReflogPlace> places = TRY(read_reflog(
      run, annotations.refs(), operands.revisions.empty() ? "HEAD" : operands.revisions.front()));

  // Here the dates are those of the moves, and not of the commits.
  const std::optional<Period> since = parse_iso_date(walk.arguments["since"].text());
  const std::optional<Period> until = parse_iso_date(walk.arguments["until"].text());
  std::erase_if(places, [&](const ReflogPlace& place) {
    const uint64_t seconds =
        Identity::parse(place.entry.identity).time.value_or(CommitTime()).seconds;
    return (since && std::cmp_less(seconds, since->first)) ||
           (until && std::cmp_greater(seconds, until->last));
  });
  const auto skipped =
      static_cast<size_t>(std::max<int64_t>(run.flags.number("--skip").value_or(0), 0));
  const std::span<const ReflogPlace> shown =
      std::span(places).subspan(std::min(skipped, places.size()));
  std::erase_if(*walk.arguments.get<Json::Object>(), [](const auto& member) {
    return member.first == "since" || member.first == "until" || member.first == "skip";
  });

  walk.paths = operands.paths;
  walk.lists_only_tips = true;
  for (const ReflogPlace& place : shown) walk.tips.push_back({place.entry.after});
  LogOutput output(run, annotations, std::move(options));
  TRY(output.print(std::move(walk), shown));
  return output.status();
}

Command reflog_command() {
  return {"reflog", "[show] [REF]", "List where a ref has been", log_groups(), run_reflog};
}

Command stash_command() {
  return {"stash", "list | show [STASH]", "List the stashes, or show one", log_groups(), run_stash};
}

}  // namespace fossick
