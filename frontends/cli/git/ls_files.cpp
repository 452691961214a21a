#include "diffcore/patch.hpp"
#include "diffcore/tree_diff.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/attribute_paths.hpp"
#include "frontends/cli/typed/typed_objects.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "worktree/staged_files.hpp"

namespace fossick {
namespace {

constexpr auto kLsFilesFlags = std::to_array<Flag>({
    {"-c,--cached", "", "List tracked files, as usual"},
    {"-s,--stage", "", "With their modes and ids"},
    {"-u,--unmerged", "", "The same, only for conflicts"},
    {"-m,--modified", "", "List changed files"},
    {"-d,--deleted", "", "List deleted files"},
    {"-o,--others", "", "List untracked files"},
    {"--exclude-standard", "", "Of those, leave out the ignored ones"},
    {"-i,--ignored", "", "With both, list only the ignored ones"},
    {"--error-unmatch", "", "Exit with 1 if a path matches nothing"},
    {"--deduplicate", "", "List no name twice"},
    {"--full-name", "", "Print paths from the root"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"-z", "", "End names with NUL, and do not quote them"},
});

class FileLister {
 public:
  FileLister(Invocation& run, std::vector<std::string> paths, AttributePaths by_attributes)
      : run_(run),
        by_attributes_(std::move(by_attributes)),
        typed_(std::move(paths)),
        paths_(run.screen.select(typed_, has_pathspecs(run))) {
    if (!flags_.has("--error-unmatch")) return;
    for (const std::string& path : typed_) {
      if (!path.contains("exclude)"))
        unmatched_.push_back(run.screen.select({&path, 1}, has_pathspecs(run)));
    }
  }

  Status list_untracked() {
    const bool wants_ignored = flags_.has("--ignored");
    const auto work = TRY(
        take(Snapshot::Extent::kOthers,
             UntrackedSearch::Settings{true, wants_ignored || !flags_.has("--exclude-standard")}));
    for (const auto& [path, is_ignored] : work->untracked()) {
      if ((is_ignored || !wants_ignored) && TRY(by_attributes_.select(run_.reader, path)))
        print(path);
    }
    return {};
  }

  Status list_tracked(bool wants_all) {
    const bool wants_modified = flags_.has("--modified");
    const bool wants_deleted = flags_.has("--deleted");
    const bool wants_only_conflicts = flags_.has("--unmerged");
    const auto files = TRY(StagedFiles::read(run_.repository, run_.reader));
    TRY(files->verify(run_.reader.hash()));
    const auto work = wants_modified || wants_deleted
                          ? TRY(take(Snapshot::Extent::kStatus, std::nullopt))
                          : nullptr;
    for (const StagedEntry& entry : files->entries()) {
      if (entry.mode == Mode::kFolder) {
        if (wants_all && !wants_only_conflicts) TRY(list_sparse_folder(entry));
        continue;
      }
      if (!TRY(selects(entry.path, entry.mode))) continue;
      if (wants_all && (entry.stage > 0 || !wants_only_conflicts))
        print(entry.path, entry.entry(), entry.stage);
      const WorkFile* file =
          work && !entry.has(StagedEntry::kSkipped) ? work->find_changed(entry.path) : nullptr;
      if (file == nullptr) continue;
      if (wants_deleted && file->stamp.kind == FileKind::kAbsent && !file->entry.exists())
        print(entry.path, entry.entry(), entry.stage);
      if (wants_modified &&
          (file->entry != entry.entry() || entry.has(StagedEntry::kIntendedToAdd)))
        print(entry.path, entry.entry(), entry.stage);
    }
    return {};
  }

  bool has_unmatched() const { return !unmatched_.empty(); }

 private:
  Result<std::shared_ptr<const Snapshot>> take(Snapshot::Extent extent,
                                               std::optional<UntrackedSearch::Settings> untracked) {
    return Snapshot::take(run_.repository, run_.reader,
                          {.extent = extent,
                           .paths = paths_,
                           .untracked = untracked,
                           .obeys_attributes = run_.screen.grants().attributes,
                           .verified_files = run_.session.verified_files()});
  }

  Result<bool> selects(std::string_view path, Mode mode) {
    return paths_.visits(path, mode) && TRY(by_attributes_.select(run_.reader, path));
  }

  Status list_sparse_folder(const StagedEntry& folder) {
    std::vector<std::pair<std::string, Entry>> files;
    TRY(visit_changes(run_.reader, {.after = folder.entry().id}, PathSet(), SIZE_MAX,
                      [&](std::string_view name, const Entry&, const Entry& entry) {
                        files.emplace_back(concat(folder.path, name), entry);
                        return true;
                      }));
    for (const auto& [path, entry] : files) {
      if (TRY(selects(path, entry.mode))) print(path, entry);
    }
    return {};
  }

  void print(std::string_view path, const Entry& entry = {}, int stage = 0) {
    if (skips_repeats_ && std::exchange(last_, path) == path) return;
    if (paths_.hides(path) || !is_listed(run_, path)) return;
    std::erase_if(unmatched_, [path](const PathSet& one) {
      return one.visits(trim_end(path, "/"), Mode::kSubmodule);
    });
    std::string line;
    if (has_ids_ && entry.exists())
      append(line, mode_text(entry.mode), ' ',
             run_.shorten(run_.screen.hides_content(path) ? run_.zero_id() : entry.id.hex(),
                          id_length_),
             ' ', stage, '\t');
    const std::string name = has_full_names_ ? std::string(path) : path_from_here(run_, path);
    run_.print_record(line + (ends_by_nul_ ? name : run_.quote(name)));
  }

  Invocation& run_;
  const TypedFlags& flags_ = run_.flags;
  const AttributePaths by_attributes_;
  const std::vector<std::string> typed_;
  const PathSet paths_;
  const bool has_ids_ = flags_.has("--stage") || flags_.has("--unmerged");
  const bool skips_repeats_ = flags_.has("--deduplicate") && !has_ids_;
  const bool has_full_names_ = flags_.has("--full-name");
  const bool ends_by_nul_ = flags_.has("-z");
  const size_t id_length_ =
      flags_.has("--abbrev") ? typed_id_length(flags_.number("--abbrev")) : SIZE_MAX;
  std::vector<PathSet> unmatched_;
  std::string last_;
};

Answer<ExitStatus> run_ls_files(Invocation& run) {
  TRY(run.need_work_tree());
  const TypedFlags& flags = run.flags;
  const bool wants_all = !flags.last_of({"--cached", "--stage", "--unmerged"}).empty() ||
                         flags.last_of({"--modified", "--deleted", "--others"}).empty();
  const bool wants_tracked = wants_all || flags.has("--modified") || flags.has("--deleted");
  if (flags.has("--ignored") && (wants_tracked || !flags.has("--exclude-standard")))
    return wrong_usage("--ignored is implemented only with --others --exclude-standard");
  std::vector<std::string> typed = run.line.all_words();
  AttributePaths by_attributes = TRY(AttributePaths::take(run, typed));
  FileLister lister(run, TRY(paths_within_here(run, typed)), std::move(by_attributes));
  if (flags.has("--others")) TRY(lister.list_untracked());
  if (wants_tracked) TRY(lister.list_tracked(wants_all));
  if (lister.has_unmatched()) run.console.fail("a path did not match any file known to git");
  return status_of_answer(!lister.has_unmatched());
}

}  // namespace

Command ls_files_command() {
  return {"ls-files",
          "[PATH...]",
          "List tracked or untracked files",
          {{.flags = kLsFilesFlags}},
          run_ls_files};
}

}  // namespace fossick
