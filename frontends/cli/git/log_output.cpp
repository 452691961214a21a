#include "frontends/cli/git/log_output.hpp"

#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

std::optional<LogOutput::Merges> typed_merges(const TypedFlags& flags) {
  using Merges = LogOutput::Merges;
  constexpr auto kNames = std::to_array<std::string_view>(
      {"off", "first-parent", "separate", "combined", "dense-combined"});
  const std::string_view last =
      flags.last_of({"-m", "-c", "--cc", "--diff-merges", "--no-diff-merges"});
  if (last == "--diff-merges")
    return static_cast<Merges>(std::ranges::find(kNames, flags.value(last).value()) -
                               kNames.begin());
  if (last == "-m") return flags.has("--first-parent") ? Merges::kFirstParent : Merges::kSeparate;
  if (last == "-c" || last == "--cc") return last == "-c" ? Merges::kCombined : Merges::kDense;
  return last.empty() ? std::nullopt : std::optional(Merges::kOff);
}

ChangePrinter::Files files_in(const std::optional<std::vector<DiffFile>>& files) {
  return files ? *files : ChangePrinter::Files();
}

}  // namespace

Answer<CommitStyle> read_commit_style(const Invocation& run, std::string_view usual) {
  const TypedFlags& flags = run.flags;
  CommitStyle style;
  std::optional<std::string> format;
  for (const TypedFlag& typed : flags.all) {
    if (typed.is("--oneline")) format = "oneline";
    if (typed.is("--pretty") || typed.is("--format")) format = typed.value.value_or("medium");
    if (typed.is("--date") || typed.is("--relative-date")) {
      style.date = TRY(as_usage(DateFormat::parse(typed.value.value_or("relative"))));
      style.has_typed_date = true;
    }
  }
  TRY(as_usage(style.set_format(format ? *format : usual)));
  const std::string_view shortening =
      flags.last_of({"--oneline", "--abbrev-commit", "--no-abbrev-commit"});
  style.shortens_commit = shortening.empty()
                              ? usual == "oneline" && style.kind != CommitStyle::Kind::kRaw
                              : shortening != "--no-abbrev-commit";
  style.id_length = flags.last_of({"--abbrev", "--no-abbrev"}) == "--no-abbrev"
                        ? SIZE_MAX
                        : typed_id_length(flags.number("--abbrev"));
  style.has_parents = flags.has("--parents");
  style.has_marks = flags.has("--left-right") && !flags.has("--graph");
  style.maps_people = flags.last_of({"--use-mailmap", "--no-use-mailmap"}) != "--no-use-mailmap";
  if (flags.has("--no-expand-tabs")) style.tab_width = 0;

  const std::string_view notes = flags.last_of({"--notes", "--no-notes"});
  style.has_notes = notes.empty() ? (!format && usual == "medium") || style.format.contains('N')
                                  : notes == "--notes";
  const std::string_view last = flags.last_of({"--decorate", "--no-decorate"});
  const std::string decoration =
      last == "--decorate" ? flags.value(last).value_or("short") : (last.empty() ? "auto" : "no");
  style.decorates = decoration == "auto"
                        ? run.console.is_on_terminal() && style.kind != CommitStyle::Kind::kRaw
                        : decoration != "no";
  style.has_full_ref_names = decoration == "full";
  return style;
}

void ask_for(const CommitStyle& style, Json& arguments) {
  const CommitStyle::Needs needs = style.needs();
  arguments.add("withoutPeople", true)
      .add("idsOnly", needs != CommitStyle::Needs::kSubject)
      .add("stored", needs == CommitStyle::Needs::kAll);
}

Answer<LogOutput::Options> LogOutput::Options::of(const Invocation& run, bool shows,
                                                  std::string_view usual_format) {
  const TypedFlags& flags = run.flags;
  Options options{TRY(read_commit_style(run, usual_format)), TRY(ChangeOptions::of(run))};
  const std::optional<Merges> typed = typed_merges(flags);
  options.merges = typed.value_or(
      flags.has("--first-parent") ? Merges::kFirstParent : (shows ? Merges::kDense : Merges::kOff));
  ChangeFormat& format = options.changes.format;
  if (flags.has("--quiet") && (format.name_only || format.name_status || format.check))
    return wrong_usage("--quiet does not go with names or --check");
  if (format.has_any() || options.changes.is_silenced || flags.has("--quiet")) return options;
  format.patch =
      shows || flags.has("-L") ||
      (typed > Merges::kOff && flags.last_of({"-m", "-c", "--cc", "--diff-merges"}) != "-m");
  options.compares_only_merges =
      !shows && !flags.has("-L") && !flags.has("-c") && !flags.has("--cc");
  return options;
}

Answer<> LogOutput::complete(Walk& walk) const {
  const TypedFlags& flags = run_.flags;
  Json& arguments = walk.arguments;
  arguments.get<Json::Object>()->append_range(*options_.changes.arguments.get<Json::Object>());
  const bool compares_apart = options_.merges > Merges::kOff && !flags.has("--first-parent");
  if (compares_apart && typed_merges(flags) && (walk.is_search() || flags.has("--follow")))
    return wrong_usage("comparing merges is not implemented with -S, -G or --follow");
  if (walk.is_search() && !arguments["renameScore"].is_null())
    return wrong_usage("a score of -M is not implemented with -S or -G");
  if (has_graph_ && (flags.has("--reverse") || walk.lists_only_tips))
    return wrong_usage("--graph needs a walk, newest first");
  if (const auto& statuses = options_.changes.statuses)
    arguments.add("status", Json::array_of(*statuses)).add("keepsMerges", compares_apart);
  if (flags.has("--follow") && flags.has("--reverse"))
    return wrong_usage("--follow is not implemented with --reverse, since git then loses the file");
  if (flags.has("--follow")) arguments.add("followsAsGit", true);
  // As in git, to compare merges with single parents is to keep them.
  if (compares_apart && options_.merges <= Merges::kSeparate) arguments.add("fullHistory", true);

  Json::Array parts(std::from_range, flags.values("--include"));
  if (format_.has_lists()) parts.emplace_back("changes");
  if ((format_.patch && !options_.compares_only_merges) || format_.check)
    parts.emplace_back("patch");
  if (!parts.empty()) arguments.add("include", parts);
  if (run_.line.json) return {};

  ask_for(options_.style, arguments);
  constexpr int64_t kCommitsWithChanges = 32;
  if (!parts.empty() && !walk.is_search()) arguments.add("limit", kCommitsWithChanges);
  const bool rewrites = has_graph_ || (options_.style.has_parents && !walk.paths.empty());
  if (!rewrites || walk.lists_only_tips || flags.has("-L")) return {};
  if (!arguments["fullHistory"].is_null() && !walk.paths.empty())
    return wrong_usage("a path's full history is not implemented with --graph or --parents");
  if (arguments["order"].is_null()) arguments.add("order", has_graph_ ? "topo" : "walk");
  if (!walk.is_search() && !flags.has("--follow")) arguments.add("rewritesParents", true);
  return {};
}

Answer<> LogOutput::print(Walk walk, std::span<const ReflogPlace> places) {
  TRY(complete(walk));
  const bool has_sides = std::ranges::any_of(walk.tips, &Tip::is_left);
  const HashSet<std::string> left = has_sides ? TRY(walk.left_side(run_)) : HashSet<std::string>();
  // Where changes decide which commits are listed, the graph has one lane.
  const bool has_lanes = !walk.arguments["rewritesParents"].is_null() && !options_.changes.statuses;
  TRY(walk.visit(run_, [&](const CommitInfo& info, const CommitExtras& extras,
                           std::span<const std::string> parents) {
    ShownCommit commit(run_, info, extras);
    if (left.contains(info.commit)) commit.mark = '<';
    for (; !places.empty() && commit.reflog == nullptr; places = places.subspan(1)) {
      if (places.front().entry.after == commit.id()) commit.reflog = &places.front();
    }
    if (has_graph_)
      graph_parents_ =
          has_lanes ? std::vector(std::from_range, parents) : std::vector<std::string>();
    Answer<> outcome = print_commit(walk, commit, extras);
    run_.console.end_page();
    return outcome;
  }));
  return {};
}

Answer<> LogOutput::print_commit(const Walk& walk, ShownCommit& commit,
                                 const CommitExtras& extras) {
  const bool has_diff = format_.has_any() || options_.changes.statuses;
  const Commit::List parents =
      has_diff && !run_.flags.has("-L") ? TRY(run_.load(commit.id()))->parents() : Commit::List();
  if (parents.size() > 1 && options_.merges == Merges::kOff)
    return options_.changes.statuses ? Answer<>() : print_merge(walk, commit, {});
  const bool is_compared = options_.merges == Merges::kFirstParent &&
                           run_.flags.has("--first-parent") && !options_.compares_only_merges;
  if (parents.size() > 1 && !is_compared) return print_merge(walk, commit, parents);
  TRY(print_with(commit, files_in(extras.changes), files_in(extras.patch)));
  return {};
}

Answer<> LogOutput::print_merge(const Walk& walk, ShownCommit& commit, Commit::List parents) {
  Json which = Json().add("head", commit.info.commit);
  TRY(add_paths(run_, walk.paths, which));
  if (options_.merges >= Merges::kCombined) return print_combined(commit, which);
  const ChangeOptions& changes = options_.changes;
  bool has_printed = false;
  for (const Commit* parent :
       options_.merges == Merges::kFirstParent ? parents.first(1) : parents) {
    which.add("base", parent->id().hex());
    const bool wants_patches = format_.patch || format_.check;
    const auto listed = format_.has_lists() || !wants_patches
                            ? TRY(read_diff(run_, changes.diff_arguments(which, false)))
                            : std::vector<DiffFile>();
    const auto patches = wants_patches ? TRY(read_diff(run_, changes.diff_arguments(which, true)))
                                       : std::vector<DiffFile>();
    if (listed.empty() && patches.empty()) continue;
    if (options_.merges == Merges::kSeparate) commit.compared_with = parent->id().hex();
    TRY(print_with(commit, listed, patches));
    has_printed = true;
  }
  if (!has_printed && !changes.statuses) TRY(print_header(commit));
  return {};
}

// The counts are those against the first parent.
Answer<> LogOutput::print_combined(ShownCommit& commit, const Json& which) {
  TRY(print_header(commit));
  if (!format_.has_any()) return {};
  if (!options_.style.is_empty()) changes_.print_separator();
  const ChangeOptions& changes = options_.changes;
  if (format_.has_counts() || format_.summary)
    changes_.print_counts(TRY(read_diff(run_, changes.diff_arguments(which, false))), indent());
  const Json combined =
      Json(which).add("combined", options_.merges == Merges::kDense ? "dense" : "whole");
  if (!format_.has_names() && !format_.patch) return {};
  const std::vector<DiffFile> files =
      TRY(read_diff(run_, changes.diff_arguments(combined, format_.patch)));
  changes_.print_names(files);
  if (format_.patch && format_.has_lists() && !files.empty()) changes_.print_separator();
  if (format_.patch) changes_.print_patches(files);
  return {};
}

Status LogOutput::print_header(ShownCommit& commit) {
  commits_.begin_record();
  if (const auto parents = std::exchange(graph_parents_, {})) {
    graph_.begin_commit(commit.info.commit, *parents,
                        run_.flags.has("--left-right") ? commit.mark : '*');
  }
  return commits_.print(commit);
}

Status LogOutput::print_with(ShownCommit& commit, Files listed, Files patches) {
  TRY(print_header(commit));
  if ((listed.empty() && patches.empty()) || !format_.has_any()) return {};
  if (options_.style.kind != CommitStyle::Kind::kOneLine && !options_.style.is_empty())
    output_.print(format_.stat && format_.patch ? "---\n" : "\n");
  if (changes_.print_lists(listed, indent()) && format_.patch) changes_.print_separator();
  changes_.print_patches(patches);
  return {};
}

}  // namespace fossick
