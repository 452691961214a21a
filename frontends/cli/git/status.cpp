#include "api/text/short_status.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/print/change_printer.hpp"
#include "frontends/cli/print/long_status.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

constexpr auto kStatusFlags = std::to_array<Flag>({
    {"-s,--short", "", "Print one line for each path"},
    {"--porcelain", "[v1|v2|1|2]", "The same for programs, with paths from the root"},
    {"--long", "", "Print it in words, as usual"},
    {"-b,--branch", "", "Print the branch too"},
    {"-u,--untracked,--untracked-files", "[no|normal|all]",
     "Which untracked files; alone, each one"},
    {"--ignored", "[traditional|no]", "List ignored files too"},
    {"--no-renames", "", "Detect no renames"},
    {"--renames", "", "Detect them, as usual"},
    {"--show-stash", "", "Say how many stashes there are"},
    {"--null,-z", "", "End entries with NUL, and do not quote them"},
    {"--ahead-behind", "", "Always so"},
    {"--no-column", "", "Always so"},
});

std::string short_branch_of(std::string_view name) {
  skip_prefix(name, kBranchPrefix);
  return std::string(name);
}

void print_short(Invocation& run, const StatusFacts& facts, bool is_for_people) {
  if (run.flags.has("--branch")) {
    StatusPage page;
    if (!facts.head.id.empty()) page.commit = facts.head.id.hex();
    if (!facts.head.target.empty()) page.branch = short_branch_of(facts.head.target);
    if (!facts.upstream.empty()) page.upstream = facts.upstream;
    if (!facts.tracking.is_gone)
      std::tie(page.ahead, page.behind) = std::pair(facts.tracking.ahead, facts.tracking.behind);
    run.print_record(short_branch_line(page));
  }
  if (!is_for_people) run.console.use_colour("never");
  for (const StatusEntry& entry : facts.entries) {
    std::string letters = status_letters(entry);
    if (const auto& within = entry.details;
        is_for_people && within && !within->has_new_commits && letters.back() == 'M') {
      if (within->has_changes_within || within->has_untracked_within)
        letters.back() = within->has_changes_within ? 'm' : '?';
    }
    if (run.flags.has("-z")) {
      run.print_record(concat(letters, ' ', entry.path.value_or(std::string(kWithheld))));
      if (entry.old_path) run.print_record(*entry.old_path);
    } else {
      print_short_status(
          run.console, entry,
          [&](std::string_view path) {
            return run.quote(is_for_people ? path_from_here(run, path) : path);
          },
          letters);
    }
  }
}

std::string version_two_line(const Invocation& run, const StatusEntry& entry) {
  const auto name_of = [&run](const std::optional<std::string>& path) {
    const std::string name = path.value_or(std::string(kWithheld));
    return run.flags.has("-z") ? name : run.quote(path_from_here(run, name));
  };
  std::string letters = status_letters(entry);
  if (!entry.details) return concat(letters.front(), ' ', name_of(entry.path));
  const StatusDetails& details = *entry.details;
  std::ranges::replace(letters, ' ', '.');
  std::string line = concat(entry.conflict ? 'u' : (entry.old_path ? '2' : '1'), ' ', letters, ' ');
  if (std::ranges::contains(details.modes, static_cast<uint32_t>(Mode::kSubmodule)))
    append(line, 'S', details.has_new_commits ? 'C' : '.', details.has_changes_within ? 'M' : '.',
           details.has_untracked_within ? 'U' : '.');
  else
    line += "N...";
  for (const uint32_t mode : details.modes) append(line, ' ', mode_text(mode));
  for (const std::string& id : details.ids) append(line, ' ', id.empty() ? run.zero_id() : id);
  if (!entry.old_path) return concat(line, ' ', name_of(entry.path));
  return concat(line, " R", details.similarity_percent, ' ', name_of(entry.path),
                run.flags.has("-z") ? '\0' : '\t', name_of(entry.old_path));
}

void print_version_two(Invocation& run, const StatusFacts& facts, size_t stashes) {
  if (run.flags.has("--branch")) {
    run.print_record("# branch.oid " + (facts.head.id.empty() ? "(initial)" : facts.head.id.hex()));
    run.print_record("# branch.head " + (facts.head.target.empty()
                                             ? "(detached)"
                                             : short_branch_of(facts.head.target)));
    if (!facts.upstream.empty()) run.print_record("# branch.upstream " + facts.upstream);
    if (!facts.upstream.empty() && !facts.tracking.is_gone)
      run.print_record(concat("# branch.ab +", facts.tracking.ahead, " -", facts.tracking.behind));
  }
  if (stashes > 0) run.print_record(concat("# stash ", stashes));
  for (const int part : {0, 1, 2}) {
    for (const StatusEntry& entry : facts.entries) {
      if (part == (entry.conflict ? 1 : (entry.details ? 0 : 2)))
        run.print_record(version_two_line(run, entry));
    }
  }
}

Answer<ExitStatus> run_status(Invocation& run) {
  TRY(run.need_work_tree());
  const TypedFlags& flags = run.flags;
  const std::string untracked =
      flags.has("--untracked-files") ? flags.value("--untracked-files").value_or("all") : "normal";
  Json arguments = Json().add("untracked", untracked == "no" ? "none" : untracked);
  if (flags.has("--ignored") && flags.value("--ignored") != "no") arguments.add("ignored", true);
  if (flags.last_of({"--renames", "--no-renames"}) == "--no-renames")
    arguments.add("noRenames", true);
  if (!run.line.json) arguments.add("details", true);
  TRY(add_paths(run, run.line.all_words(), arguments));
  std::vector<StatusEntry> entries;
  TRY(run.ask<StatusRequest>(arguments, [&](const StatusPage& page) {
    entries.append_range(page.entries);
    return true;
  }));
  if (run.line.json) return ExitStatus::kServed;
  for (const StatusEntry& entry : entries) {
    if (entry.not_compared)
      run.notes.add(
          concat(run.quote(entry.path.value_or("")), " has a filter, so it could not be compared"));
  }

  std::string_view form = flags.last_of({"--short", "--porcelain", "--long"});
  if (form == "--long" && flags.has("-z")) return wrong_usage("--long and -z do not go together");
  if (form.empty()) form = flags.has("-z") ? "--porcelain" : "--long";
  RefList refs(run);
  StatusFacts facts{
      .entries = entries, .head = TRY(refs.head()), .lists_untracked = untracked != "no"};
  if (form == "--long" || flags.has("--branch"))
    facts.tracking = TRY(refs.tracking(facts.head.target));
  if (!facts.tracking.upstream.empty()) facts.upstream = TRY(refs.shorten(facts.tracking.upstream));
  const size_t stashes = flags.has("--show-stash") ? TRY(refs.reflog("refs/stash")).size() : 0;
  if (form == "--long") {
    TRY(print_long_status(run, refs, facts));
    if (stashes > 0)
      run.print_record(
          concat("Your stash currently has ", stashes, stashes == 1 ? " entry" : " entries"));
  } else if (form == "--porcelain" && flags.value(form).value_or("").ends_with('2')) {
    print_version_two(run, facts, stashes);
  } else {
    print_short(run, facts, form == "--short");
  }
  return ExitStatus::kServed;
}

}  // namespace

Command status_command() {
  return {"status",
          "[-- PATH...]",
          "List uncommitted changes",
          {{.flags = kStatusFlags}},
          run_status,
          nullptr,
          true};
}

}  // namespace fossick
