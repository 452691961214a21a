#include "base/wildcard.hpp"
#include "frontends/cli/general_flags.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/ref_flags.hpp"

namespace fossick {
namespace {

constexpr auto kTagFlags = std::to_array<Flag>({
    {"-l,--list", "", "The words are patterns"},
    {"-n", "[N]", "Print so many lines of each message"},
});

Answer<ExitStatus> run_tag(Invocation& run) {
  RefQuery query(run);
  const std::vector<std::string> patterns = run.line.all_words();
  if (!patterns.empty() && !run.flags.has("--list") && !run.flags.has("-n") && !query.has_filter())
    return wrong_usage("Fossick only reads, and this would make a tag; --list takes patterns");
  std::vector<Ref> refs = TRY(query.list().under(std::string(kTagPrefix)));
  std::erase_if(refs, [&](const Ref& ref) {
    return !patterns.empty() && !matches_any(patterns, ref.name.substr(kTagPrefix.size()),
                                             run.flags.has("--ignore-case"));
  });
  TRY(query.filter_and_sort(refs));
  const int64_t lines = run.flags.has("-n") ? run.flags.number("-n").value_or(1) : 0;
  const std::string format =
      lines > 0 ? concat("%(align:15)%(refname:lstrip=2)%(end) %(contents:lines=", lines, ')')
                : "%(refname:lstrip=2)";
  TRY(query.print(refs, [&format](const Ref&) -> std::string_view { return format; }));
  return ExitStatus::kServed;
}

constexpr auto kForEachRefFlags = std::to_array<Flag>({
    {"--count", "N", "Stop after so many"},
    {"--exclude", "GLOB", "Leave these out"},
});

// A pattern names a ref or a folder of them, or its wildcards match within segments.
bool is_selected_by(std::span<const std::string> patterns, std::string_view name,
                    bool ignores_case) {
  return std::ranges::any_of(patterns, [=](const std::string& pattern) {
    if (name.starts_with(pattern) &&
        (name == pattern || pattern.ends_with('/') || name[pattern.size()] == '/'))
      return true;
    return (ignores_case || Wildcard::fixed_start(pattern) != pattern) &&
           Wildcard(pattern, {true, ignores_case}).matches(name);
  });
}

Answer<ExitStatus> run_for_each_ref(Invocation& run) {
  RefQuery query(run);
  const std::vector<std::string> patterns = run.line.all_words();
  const std::vector<std::string> excluded = run.flags.values("--exclude");
  const bool ignores_case = run.flags.has("--ignore-case");
  std::vector<Ref> refs = TRY(query.list().under("refs/"));
  std::erase_if(refs, [&](const Ref& ref) {
    return (!patterns.empty() && !is_selected_by(patterns, ref.name, ignores_case)) ||
           is_selected_by(excluded, ref.name, ignores_case);
  });
  TRY(query.filter_and_sort(refs));
  if (const int64_t count = run.flags.number("--count").value_or(0); count > 0)
    refs.resize(std::min(refs.size(), static_cast<size_t>(count)));
  TRY(query.print(refs, [](const Ref&) { return "%(objectname) %(objecttype)\t%(refname)"; }));
  return ExitStatus::kServed;
}

constexpr auto kShowRefFlags = std::to_array<Flag>({
    {"--heads,--branches", "", "Only branches"},
    {"--tags", "", "Only tags"},
    {"--head", "", "HEAD too"},
    {"-d,--dereference", "", "Also print what a tag points to"},
    {"-s,--hash", "[N]", "Print only ids, of so many digits"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"--verify", "", "Each word is a full name, which must exist"},
    {"--exists", "", "Exit with 2 unless this full name exists"},
    {"-q,--quiet", "", "Print nothing"},
});

Answer<> print_shown_refs(Invocation& run, RefList& list, std::span<const Ref> refs) {
  size_t length = SIZE_MAX;
  for (const TypedFlag& typed : run.flags.all) {
    if (typed.is("--abbrev") || (typed.is("--hash") && typed.value))
      length =
          !typed.value ? 0 : (typed.number() == 0 ? SIZE_MAX : typed_id_length(typed.number()));
  }
  if (run.flags.has("--quiet")) return {};
  const bool has_names = !run.flags.has("--hash");
  const std::vector<Peeled> peeled =
      run.flags.has("--dereference") ? TRY(list.peel(refs)) : std::vector<Peeled>();
  for (size_t i = 0; i < refs.size(); ++i) {
    run.print_record(run.short_id(refs[i].id, length) + (has_names ? ' ' + refs[i].name : ""));
    if (!peeled.empty() && peeled[i].id != refs[i].id)
      run.print_record(concat(run.short_id(peeled[i].id, length), ' ', refs[i].name, "^{}"));
  }
  return {};
}

Answer<ExitStatus> run_show_ref(Invocation& run) {
  const TypedFlags& flags = run.flags;
  const std::vector<std::string> names = run.line.all_words();
  RefList list(run);
  if (flags.has("--verify") || flags.has("--exists")) {
    if (names.empty()) return wrong_usage("show-ref needs a ref's full name");
    for (const std::string& name : names) {
      const std::optional<Ref> ref = TRY(list.find(name));
      if (flags.has("--exists")) return ref ? ExitStatus::kServed : ExitStatus::kGitFoundFaults;
      if (!ref && flags.has("--quiet")) return ExitStatus::kGitNo;
      if (!ref)
        return Failure(codes::kRevisionInvalid, run.screen.quote(name),
                       " is not the full name of a ref")
            .advise("");
      TRY(print_shown_refs(run, list, {&*ref, 1}));
    }
    return ExitStatus::kServed;
  }
  std::vector<Ref> refs = TRY(list.under("refs/"));
  const bool wants_branches = flags.has("--branches");
  const bool wants_tags = flags.has("--tags");
  std::erase_if(refs, [&](const Ref& ref) {
    const bool is_of_kind = (!wants_branches && !wants_tags) ||
                            (wants_branches && ref.name.starts_with(kBranchPrefix)) ||
                            (wants_tags && ref.name.starts_with(kTagPrefix));
    return !is_of_kind ||
           (!names.empty() && std::ranges::none_of(names, [&ref](const std::string& name) {
             return ref.name == name || ref.name.ends_with('/' + name);
           }));
  });
  if (const std::optional<Ref> head = flags.has("--head") ? TRY(list.find("HEAD")) : std::nullopt)
    refs.insert(refs.begin(), *head);
  TRY(print_shown_refs(run, list, refs));
  return status_of_answer(!refs.empty());
}

constexpr auto kSymbolicRefFlags = std::to_array<Flag>({
    {"--short", "", "Print its short name"},
    {"-q,--quiet", "", "If it is not symbolic, exit with 1 and say nothing"},
});

Answer<ExitStatus> run_symbolic_ref(Invocation& run) {
  const std::vector<std::string>& words = run.line.words;
  if (words.size() != 1)
    return wrong_usage(words.empty() ? "symbolic-ref needs a ref"
                                     : "Fossick only reads, and this would set the ref");
  RefList list(run);
  const Ref ref =
      words.front() == "HEAD" ? TRY(list.head()) : TRY(list.find(words.front())).value_or(Ref());
  if (ref.target.empty() && run.flags.has("--quiet")) return ExitStatus::kGitNo;
  if (ref.target.empty())
    return Failure(codes::kRevisionInvalid, "ref ", words.front(), " is not a symbolic ref")
        .advise("");
  run.print_record(run.flags.has("--short") ? TRY(list.shorten(ref.target)) : ref.target);
  return ExitStatus::kServed;
}

}  // namespace

Command tag_command() {
  return {.name = "tag",
          .usage = "[--list PATTERN...]",
          .help = "List tags",
          .groups = {{.flags = kTagFlags}, kRefGroup, kColourGroup},
          .run = run_tag,
          .writing_flags = " -a -d -f -F -m -s -u --annotate --delete --force --message --sign "};
}

Command for_each_ref_command() {
  return {"for-each-ref",
          "[PATTERN...]",
          "List refs in a format of one's own",
          {{.flags = kForEachRefFlags}, kRefGroup, kColourGroup},
          run_for_each_ref};
}

Command show_ref_command() {
  return {"show-ref",
          "[NAME...]",
          "List refs with their ids",
          {{.flags = kShowRefFlags}},
          run_show_ref};
}

Command symbolic_ref_command() {
  return {.name = "symbolic-ref",
          .usage = "NAME",
          .help = "Print the ref that another points to",
          .groups = {{.flags = kSymbolicRefFlags}},
          .run = run_symbolic_ref,
          .writing_flags = " -d -m --delete "};
}

}  // namespace fossick
