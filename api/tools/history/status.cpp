#include "api/call/make_tool.hpp"
#include "api/tools/history/branch_state.hpp"
#include "api/tools/history/change_list.hpp"
#include "api/tools/history/shared_arguments.hpp"

namespace fossick {

void describe(auto& json, const StatusEntry& entry) {
  json.field("path", entry.path);
  json.field("staged", entry.staged);
  json.optional("oldPath", entry.old_path);
  json.field("unstaged", entry.unstaged);
  json.optional("conflict", entry.conflict);
  json.optional("notCompared", entry.not_compared);
}

void describe(auto& json, const StatusPage& page) {
  json.field("commit", page.commit);
  json.field("branch", page.branch);
  json.field("upstream", page.upstream);
  json.field("ahead", page.ahead);
  json.field("behind", page.behind);
  json.field("operation", page.operation);
  json.field("entries", page.entries);
  describe_ending(json, page);
}

class StatusQuery {
 public:
  using Request = StatusRequest;
  struct Position {
    uint64_t entries_served = 0;
  };

  static constexpr ToolInfo kInfo{.description =
                                      "List staged, unstaged and untracked changes, and the "
                                      "branch. To read them, diff with head "
                                      "\"worktree\".",
                                  .need = kNeedsWorkTree};

  static void describe(Arguments& arguments, Request& request) {
    arguments.paths(request.paths, kPaths);
    arguments.choice(request.untracked, {.name = "untracked",
                                         .help = "\"all\" lists each file of a new folder.",
                                         .fallback = "normal",
                                         .choices = "normal all none"});
    arguments.flag(request.ignored, {"ignored", "List ignored names too."});
    arguments.cursor(request.cursor);
    arguments.live_flag(request.glob, kGlob);
    arguments.flag(request.details, unlisted("details"));
    arguments.flag(request.no_renames, unlisted("noRenames"));
  }

  StatusQuery(const Call& /*call*/, const Request& request) : request_(request) {}

  Answer<> open(Call& call) {
    const Snapshot& work = *call.snapshot;
    const ObjectId& pin = call.commits->scope()->pin();
    const ObjectId committed = pin.empty() ? pin : TRY(read_commit_tree(call.reader, pin));
    std::map<std::string, Served<StatusEntry>> tracked;
    TRY(add_changes(call, {committed, work.staged().tree}, false, tracked));
    TRY(add_changes(call, {work.base_of_work_tree(), work.work_tree().tree}, true, tracked));
    for (const WorkFile& file : work.changed()) {
      if (file.has_untracked_within && is_served(call.screen, file.path) &&
          !tracked[file.path]->unstaged)
        tracked[file.path][&StatusEntry::unstaged] = "modified";
    }
    for (auto& [path, entry] : tracked) {
      entry[&StatusEntry::path] = call.screen.text(path);
      const WorkFile* file = work.find_changed(path);
      entry[&StatusEntry::not_compared] = file != nullptr && file->needs_filter;
      if (const Conflict* conflict = work.find_conflict(path))
        entry[&StatusEntry::conflict] = letters_of(*conflict);
      if (request_.details) entry[&StatusEntry::details] = details_of(call, path);
      entries_.push_back(std::move(entry));
    }
    changes_ = {};
    add_untracked(call.screen, work, false);
    add_untracked(call.screen, work, true);
    return {};
  }

  // Refs may move while the files stay the same, so the branch is read for each page.
  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<StatusPage>& draft) const {
    if (!request_.details) TRY(fill_branch_state(call, draft.edit()));
    call.budget.start(json_size(*draft));
    call.budget.label(labels_);
    size_t index = from.entries_served;
    while (
        index < entries_.size() &&
        TRY(add_entry(call.budget, draft[&StatusPage::entries], entries_[index],
                      {.is_last = index + 1 == entries_.size()}, "one entry", Position{index + 1})))
      ++index;
    draft.citation = {.revisions = {std::string(kWorkTreeRevision)},
                      .ranges = {{std::nullopt, "entries", from.entries_served, index}}};
    if (draft->commit)
      draft.citation.revisions.insert(draft.citation.revisions.begin(), *draft->commit);
    for (const std::string& path : request_.paths)
      draft.citation.paths.push_back(unwrapped(call.screen.text(path)));
    if (index == entries_.size()) return std::nullopt;
    return Position{index};
  }

  size_t memory() const {
    size_t bytes = vector_memory(entries_);
    for (const auto& entry : entries_) bytes += entry->path ? entry->path->capacity() : 0;
    return bytes;
  }

 private:
  static ServedText letters_of(const Conflict& conflict) {
    const std::array<ServedText, 8> letters = {"", "DD", "AU", "UD", "UA", "DU", "AA", "UU"};
    size_t sides = 0;
    for (size_t i = 0; i < conflict.sides.size(); ++i)
      sides |= conflict.sides.at(i).exists() ? size_t{1} << i : 0;
    return letters.at(sides);
  }

  Served<StatusDetails> details_of(Call& call, const std::string& path) const {
    const auto change_in = [&](size_t list) {
      return changes_.at(list).contains(path) ? &changes_.at(list).at(path) : nullptr;
    };
    const FileChange* staged = change_in(0);
    const FileChange* unstaged = change_in(1);
    const WorkFile* file = call.snapshot->find_changed(path);
    const Entry held = staged != nullptr     ? staged->after
                       : unstaged != nullptr ? unstaged->before
                                             : file->staged;
    std::vector<Entry> versions = {staged != nullptr ? staged->before : held, held};
    if (const Conflict* conflict = call.snapshot->find_conflict(path))
      versions.assign_range(conflict->sides);
    Served<StatusDetails> details;
    for (const Entry& version : versions) {
      details[&StatusDetails::modes].push_back(static_cast<uint32_t>(version.mode));
      details[&StatusDetails::ids].push_back(call.screen.hides_content(path) ? ObjectId()
                                                                             : version.id);
    }
    details[&StatusDetails::modes].push_back(
        static_cast<uint32_t>(file != nullptr ? file->entry.mode : held.mode));
    for (const FileChange* change : {staged, unstaged}) {
      if (change != nullptr && !change->old_path.empty())
        details[&StatusDetails::similarity_percent] = change->similarity_percent;
    }
    if (file == nullptr || file->entry.mode != Mode::kSubmodule) return details;
    details[&StatusDetails::has_new_commits] = file->entry.id != file->staged.id;
    details[&StatusDetails::has_changes_within] = file->has_changes_within;
    details[&StatusDetails::has_untracked_within] = file->has_untracked_within;
    return details;
  }

  bool is_served(const Screen& screen, const std::string& path) {
    const bool is_left_out =
        screen.excludes(path) || (request_.glob && paths(screen).hides(trim_end(path, "/")));
    labels_ |= label_if(is_left_out, kPathsExcluded);
    return !is_left_out;
  }

  const PathSet& paths(const Screen& screen) {
    return paths_ ? *paths_ : paths_.emplace(screen.select(request_.paths, true));
  }

  Status add_changes(Call& call, const TreePair& trees, bool is_unstaged,
                     std::map<std::string, Served<StatusEntry>>& entries) {
    ChangeList list(call.screen, call.limits, trees,
                    {.paths = request_.paths,
                     .are_pathspecs = request_.glob.has_value(),
                     .renames = !request_.no_renames,
                     .work = {call.snapshot, is_unstaged, true}});
    TRY(list.prepare(call.reader));
    labels_ |= list.labels();
    for (const FileChange& change : list.changes()) {
      if (request_.details) changes_.at(is_unstaged ? 1 : 0).emplace(change.path, change);
      Served<StatusEntry>& entry = entries[change.path];
      entry[is_unstaged ? &StatusEntry::unstaged : &StatusEntry::staged] = list.status(change);
      if (!change.old_path.empty())
        entry[&StatusEntry::old_path] = call.screen.text(change.old_path);
    }
    return {};
  }

  void add_untracked(const Screen& screen, const Snapshot& work, bool are_ignored) {
    for (const auto& [path, is_ignored] : work.untracked()) {
      if (is_ignored != are_ignored || !is_served(screen, path)) continue;
      auto entry = Served<StatusEntry>::of(screen.text(path));
      entry[&StatusEntry::unstaged] = is_ignored ? ServedText("ignored") : "untracked";
      entries_.push_back(std::move(entry));
    }
  }

  const Request& request_;
  std::optional<PathSet> paths_;
  std::vector<Served<StatusEntry>> entries_;
  std::array<std::map<std::string, FileChange>, 2> changes_;  // Staged and unstaged, for details.
  Labels labels_ = 0;
};

template const Tool& tool_of<StatusQuery>();

}  // namespace fossick
