#include "frontends/cli/git/diff.hpp"

#include "base/digest.hpp"
#include "frontends/cli/general_flags.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/typed_objects.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {
namespace {

constexpr auto kDiffFlags = std::to_array<Flag>({
    {"--staged,--cached", "", "Show what is staged"},
    {"--merge-base", "", "Start at the merge base"},
    {"--exit-code", "", "Exit with 1 if there are changes"},
    {"--quiet", "", "The same, and print nothing"},
});
constexpr auto kOwnDiffFlags = std::to_array<Flag>({
    {"--glob-paths", "", "Paths are pathspecs, even for a pinned reader", "glob"},
    {"--lossy", "", "Print U+FFFD for bytes that are not UTF-8"},
});

Answer<std::string> find_side(Invocation& run, std::string_view name) {
  std::string empty_tree = empty_tree_id(run.reader.hash()).hex();
  if (name.size() >= 7 && empty_tree.starts_with(name)) return empty_tree;
  if (is_uncommitted(name) && !run.line.is_git && !find_object(run, name).ok())
    return std::string(name);
  skip_suffix(name, "^{tree}");
  return TRY(find_commit(run, name)).hex();
}

Answer<std::string> find_merge_base(Invocation& run, const std::string& one,
                                    const std::string& other) {
  const Commit* second = TRY(run.load(TRY(find_commit(run, other))));
  const auto bases = TRY(merge_bases(run.reader, *run.call.commits->table(),
                                     *TRY(run.load(TRY(find_commit(run, one)))), {&second, 1}));
  if (!bases.empty()) return bases.front()->id().hex();
  return Failure(codes::kRevisionInvalid, "the two have no common ancestor")
      .advise("Compare them with A..B, or deepen a shallow clone.");
}

// Two versions of one file, as A:PATH B:PATH, are a diff of that path.
Answer<> take_file_names(Invocation& run, Operands& operands, Json& which) {
  std::vector<Place> places;
  places.reserve(operands.revisions.size());
  for (const std::string& name : operands.revisions)
    places.push_back(TRY(TRY(TypedObject::find(run, name)).locate(run)));
  if (places.size() != 2 || places[0].path != places[1].path ||
      places[0].stage + places[1].stage > 0 || !operands.paths.empty())
    return wrong_usage("of files by name, only two versions of one path can be compared");
  const bool is_folder =
      TRY(TRY(TypedObject::find(run, operands.revisions.front())).type(run)) == ObjectType::kTree;
  which.add("base", places[0].revision).add("head", places[1].revision);
  if (is_folder)
    which.add("relativeTo", places[0].folder());
  else
    which.add("paths", Json::Array{places[0].path}).add("glob", false);
  return {};
}

Answer<> add_sides(Invocation& run, std::vector<std::string> names, Json& which) {
  bool starts_at_base = run.flags.has("--merge-base");
  if (const std::string word = names.empty() ? "" : names.front();
      names.size() == 1 && word.contains("..")) {
    const size_t dots = word.find("..");
    if (starts_at_base) return wrong_usage("--merge-base takes no range");
    starts_at_base |= word.contains("...");
    names = {word.substr(0, dots), word.substr(dots + (word.contains("...") ? 3 : 2))};
  } else if (names.size() == 1 && is_range(word)) {
    const std::vector<Tip> tips = TRY(find_tips(run, word));
    if (tips.size() != 2)
      return wrong_usage("diff compares two commits; show has a merge's combined diff");
    names = {tips.back().id.hex(), tips.front().id.hex()};
  }
  const bool is_staged = run.flags.has("--cached");
  if (names.size() > (is_staged ? 1 : 2) || std::ranges::any_of(names, is_range))
    return wrong_usage("diff was given too many revisions");
  if (is_staged) TRY(run.need_work_tree());

  std::string head = is_staged ? "staged" : (run.reads_work ? "worktree" : "head");
  if (names.size() == 2) head = TRY(find_side(run, names.back()));
  if (run.line.is_git && head == "head") TRY(run.need_work_tree());
  if (!names.empty())
    which.add("base", starts_at_base
                          ? TRY(find_merge_base(run, names.front(),
                                                names.size() == 2 ? names.back() : "HEAD"))
                          : TRY(find_side(run, names.front())));
  else if (head == "worktree")
    which.add("base", "staged");
  which.add("head", head);
  return {};
}

// git lists a conflict in the work tree as unmerged, and again for how it differs from our side.
std::vector<DiffFile> with_conflicts_as_git(std::vector<DiffFile> files,
                                            const ChangeOptions& options, bool ends_in_work_tree) {
  std::vector<DiffFile> listed;
  for (DiffFile& file : files) {
    FileDetails& details = file.details.value();
    if (file.status != "conflicted") {
      listed.push_back(std::move(file));
      continue;
    }
    if (ends_in_work_tree && options.format.patch && details.has_two_sides) continue;
    listed.push_back({.path = file.path,
                      .status = "conflicted",
                      .details = ends_in_work_tree ? FileDetails{.new_mode = details.work_tree_mode}
                                                   : FileDetails{.old_mode = details.old_mode,
                                                                 .old_id = details.old_id}});
    file.status = details.new_mode == 0 ? "deleted" : "modified";
    if (ends_in_work_tree &&
        (details.old_id != details.new_id || details.old_mode != details.new_mode))
      listed.push_back(std::move(file));
  }
  std::erase_if(listed, [&options](const DiffFile& file) {
    return options.statuses && !std::ranges::contains(*options.statuses, file.status.value());
  });
  return listed;
}

bool has_real_changes(std::span<const DiffFile> files) {
  return std::ranges::any_of(files,
                             [](const DiffFile& file) { return !file.details->only_whitespace; });
}

Answer<ExitStatus> run_diff(Invocation& run) {
  ChangeOptions options = TRY(ChangeOptions::of(run));
  if (run.flags.has("--quiet"))
    options.format = {};
  else if (!options.format.has_any() && !options.is_silenced)
    options.format.patch = true;

  const bool has_own_names = !run.line.is_git && !run.line.words.empty() &&
                             std::ranges::any_of(run.line.words, is_uncommitted);
  Operands operands =
      has_own_names ? Operands{run.line.words, run.line.paths.value_or(std::vector<std::string>())}
                    : TRY(Operands::of(run, run.line.words));
  Json which = run.flags.members();
  if (std::ranges::any_of(operands.revisions,
                          [](std::string_view word) { return path_colon_in(word) != kNotFound; })) {
    TRY(take_file_names(run, operands, which));
    options.format.relative_to = which["relativeTo"].text();
  } else {
    TRY(add_sides(run, operands.revisions, which));
    TRY(add_paths(run, operands.paths, which));
  }
  return print_diff(run, options, std::move(which));
}

}  // namespace

Answer<ExitStatus> print_diff(Invocation& run, const ChangeOptions& options, Json which) {
  const ChangeFormat& format = options.format;
  const bool wants_patches = format.patch || format.check;
  if (run.line.json) {
    TRY(read_diff(run, options.diff_arguments(which, wants_patches)));
    return ExitStatus::kServed;
  }
  const bool may_have_conflicts =
      which["base"] == Json("staged") || which["head"] == Json("staged");
  const bool ends_in_work_tree = which["head"] == Json("worktree");
  ChangePrinter printer(run, format, run.console);
  bool has_changes = false;
  if (format.has_lists() || !wants_patches) {
    Json listed = which;
    if (options.statuses && may_have_conflicts) listed.add("status", Json::Array());
    std::vector<DiffFile> files = TRY(read_diff(run, options.diff_arguments(listed, false)));
    if (may_have_conflicts)
      files = with_conflicts_as_git(std::move(files), options, ends_in_work_tree);
    has_changes = has_real_changes(files);
    if (printer.print_lists(files) && format.patch) printer.print_separator();
  }
  // git prints the combined diffs of conflicts before all others.
  std::vector<DiffFile> later;
  if (format.check) which.add("combined", "none");
  if (wants_patches) {
    TRY(run.ask<DiffRequest>(options.diff_arguments(which, true), [&](const DiffPage& page) {
      has_changes |= has_real_changes(page.files);
      for (const DiffFile& file : page.files) {
        if (!may_have_conflicts || !ends_in_work_tree ||
            (file.details->has_two_sides && !format.check))
          printer.print_patches({&file, 1});
        else
          later.push_back(file);
      }
      return true;
    }));
  }
  printer.print_patches(later);
  const bool tells_changes =
      has_changes && (run.flags.has("--exit-code") || run.flags.has("--quiet"));
  return static_cast<ExitStatus>((tells_changes ? 1 : 0) + (printer.has_found_faults() ? 2 : 0));
}

Command diff_command() {
  return {"diff",
          "[BASE [HEAD] | RANGE] [-- PATH...]",
          "Show uncommitted changes, or those between two commits",
          {{.flags = kDiffFlags},
           kChangeGroup,
           kColourGroup,
           {.flags = kOwnDiffFlags, .is_fossicks = true}},
          run_diff,
          nullptr,
          true};
}

}  // namespace fossick
