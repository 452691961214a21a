
#include "api/call/make_tool.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/included.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/text_file.hpp"
#include "api/tools/history/unmatched_paths.hpp"

namespace fossick {

void describe(auto& json, const LogEntry& entry) {
  describe_commit(json, entry);
  json.optional("path", entry.path);
  json.optional("pathWithheld", entry.path_withheld);
  describe_extras(json, entry);
}

void describe(auto& json, const LogPage& page) {
  describe_lines(json, page.followed_lines);
  json.field("commits", page.commits);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

class LogQuery {
 public:
  using Request = LogRequest;
  struct Position {
    uint64_t commits_served = 0;
    Included::Place within;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "List commits, newest first. Use it to learn when a path, some lines or a function "
          "changed, or what lies between two releases; include adds messages and patches.",
      .group = ToolGroup::kCoreHistory};

  static void describe(Arguments& arguments, Request& request) {
    arguments.path(request.path, {"path", "Only commits that change this file or folder."});
    describe_range(arguments, request.range);
    arguments.flag(request.follow, {"follow", "Go on through the file's renames."});
    arguments.number(request.limit, {"limit", "Commits on a page."});
    arguments.date(request.since, kSince);
    arguments.date(request.until, kUntil);
    arguments.needle(request.message, kMessage);
    arguments.flag(request.first_parent, kFirstParent);
    arguments.cursor(request.cursor);
    arguments.number(request.max_count, unlisted("maxCount"));
    arguments.paths(request.paths, {"paths", "Several of them."});
    describe_walk(arguments, request.walk);
    arguments.line(
        request.start_line,
        {.name = "startLine", .help = "Follow these lines of path.", .zero_is_filler = true});
    arguments.line(request.end_line,
                   {.name = "endLine", .help = "Included.", .zero_is_filler = true});
    arguments.text(request.function, kFunction);
    arguments.flag(request.follows_as_git, unlisted("followsAsGit"));
    arguments.flag(request.rewrites_parents, unlisted("rewritesParents"));
  }

  static Answer<> check(const Call& call, const Request& request) {
    if (request.follow && walk_of(request).paths.size() != 1 && request.cursor.empty()) {
      return Failure(codes::kArgumentsInvalid, "the argument follow needs a path",
                     request.paths.empty() ? "" : ", and only one");
    }
    const WalkRequest walk = walk_of(request);
    TRY(AskedLines::of(request).check());
    if (AskedLines::of(request).is_set() && request.cursor.empty() &&
        (walk.paths.size() != 1 || walk.all || !walk.status.empty() || !walk.revisions.empty() ||
         walk.no_walk))
      return Failure(
          codes::kArgumentsInvalid,
          "a log of lines needs one path and one commit to start at, and takes no status");
    return walk.check(call);
  }

  LogQuery(const Call& call, const Request& request)
      : asked_lines_(AskedLines::of(request)),
        walk_(walk_of(request)),
        rewrites_parents_(request.rewrites_parents),
        labels_(label_if(!call.screen.grants().authors && redact_body(request.message).changed,
                         kPeopleUnsearched)),
        page_entries_(entries_on_a_page(call, request)),
        unmatched_(walk_.paths, walk_.glob && !walk_.follow, call.screen),
        includer_(call, walk_),
        included_([this](ObjectReader& reader, size_t index) -> Result<std::optional<Included>> {
          const Commit& commit = *selection_->commits()[index];
          const std::vector<LineChange>* changes = selection_->line_changes(index);
          return TRY(changes != nullptr
                         ? includer_.make(reader, commit, *changes)
                         : includer_.make(reader, commit, selection_->followed_path(index)));
        }) {}

  Answer<> open(Call& call) {
    CommitSelection::Settings settings{.inspector = includer_.inspector()};
    if (asked_lines_.is_set()) {
      const std::string& path = walk_.paths.front();
      TRY(call.screen.admit(path, false));
      const TextFile file = TRY(TextFile::read(call, walk_.range.to, path, true));
      TRY(file.check_line_ends());
      const Range lines = TRY(asked_lines_.within(file, Lines(*file.text), true));
      settings.lines.emplace(*file.commit, path, file.entry, lines);
      followed_lines_ = {lines.begin + 1, lines.end};
    }
    selection_ = TRY(CommitSelection::open(call, walk_, std::move(settings)));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<LogPage>& draft) {
    const size_t first = from.commits_served;
    TRY(select(call, first));
    const size_t count = selection_->commits().size();
    const size_t end = std::min(count, first + page_entries_);
    if (end == count && walk_.revisions.empty())
      draft[&LogPage::unmatched_paths] = TRY(find_unmatched(call));
    draft[&LogPage::followed_lines] = followed_lines_;
    call.budget.start(json_size(*draft));
    call.budget.label(labels_);
    if (first == count) call.budget.label(closing_labels());
    const Position next = TRY(add_commits(call, draft[&LogPage::commits], from, end));
    if (next.commits_served < count) draft[&LogPage::unmatched_paths] = std::nullopt;

    draft.citation = walk_.cite(call.screen);
    const auto path = walk_.paths.size() == 1 ? draft.citation.paths.front() : std::nullopt;
    draft.citation.ranges = {{path, "entries", first, first + draft->commits.size()}};
    for (const LogEntry& entry : draft->commits) cite_patches(draft.citation, entry);
    if (next.commits_served == count) return std::nullopt;
    return next;
  }

  size_t memory() const { return selection_->memory() + includer_.memory() + included_.memory(); }

 private:
  static WalkRequest walk_of(const Request& request) {
    WalkRequest walk = WalkRequest::of(request);
    if (!request.path.empty()) walk.paths.insert(walk.paths.begin(), request.path);
    const bool follows_lines = AskedLines::of(request).is_set();
    walk.follow = request.follow && !follows_lines;
    walk.follows_as_git = request.follows_as_git;
    if (follows_lines && walk.order.empty()) walk.order = "topo";
    walk.max_count = static_cast<size_t>(request.max_count.value_or(INT64_MAX));
    return walk;
  }

  // A commit is so much shorter as text that, unless the host has set a bound, a page may hold
  // more: as many as were asked for, or all of a range.
  static size_t entries_on_a_page(const Call& call, const Request& request) {
    constexpr uint64_t kMostAsText = 1000;
    uint64_t most = call.limits.log_max_entries;
    const bool wants_many =
        request.limit || !request.range.from.empty() || AskedLines::of(request).is_set();
    if (call.screen.grants().text_pages && wants_many && most == Limits().log_max_entries)
      most = kMostAsText;
    return std::min(most, static_cast<uint64_t>(request.limit.value_or(INT64_MAX)));
  }

  // One commit more than a page holds tells whether any remains.
  Status select(Call& call, size_t first) {
    const size_t wanted = first + page_entries_ + 1;
    if (selection_->commits().size() < wanted) {
      included_.pause();
      const size_t ahead = includer_.has_work() ? std::min(first, kKiB) : 0;
      call.reader.speculate([&](ObjectReader& speculative) {
        return selection_->select(speculative, ahead > 0 ? wanted + ahead : 0);
      });
      TRY(selection_->select(call.reader, wanted, first > 0));
    }
    const Commit::List commits = selection_->commits();
    included_.resize(commits.size());
    if (includer_.has_work() || walk_.ids_only ||
        std::min(commits.size(), wanted - 1) <= prepared_until_)
      return {};
    prepared_until_ = std::min(commits.size(), wanted - 1 + std::min(first, 8 * kKiB));
    call.reader.speculate([&](ObjectReader& speculative) {
      return call.commits->table()->prepare_summaries(
          speculative, commits.subspan(first, prepared_until_ - first));
    });
    return {};
  }

  Result<std::optional<Served<std::vector<std::string>>>> find_unmatched(Call& call) {
    if (walk_.paths.empty() || followed_lines_ || selection_->is_cut_short() ||
        (walk_.paths.size() == 1 && selection_->saw_a_change()))
      return std::nullopt;
    TRY(unmatched_.look_in(call.reader, TRY(call.load(walk_.range.to))->tree()));
    if (!walk_.follow) TRY(unmatched_.look_in(call.reader, selection_->walk()));
    return unmatched_.served();
  }

  Labels closing_labels() const {
    return label_if(!selection_->is_cut_short() && selection_->walk().met_shallow_cut(), kShallow);
  }

  Answer<Position> add_commits(Call& call, ServedRef<std::vector<LogEntry>> entries, Position at,
                               size_t end) {
    const Commit::List commits = selection_->commits();
    entries.reserve(end - at.commits_served);
    included_.begin_page(at.commits_served);
    for (; at.commits_served < end; at = {at.commits_served + 1}) {
      size_t index = at.commits_served;
      const Answer<const Included*> included =
          includer_.has_work() ? seek_included(call, index) : nullptr;
      if (!included.ok())
        return entries->empty() || included.error().is_interruption()
                   ? Answer<Position>(included.error())
                   : at;
      Served<LogEntry> entry = TRY(entry_of(call, index));
      entry[&LogEntry::continued] = at.within != Included::Place();
      const bool is_last = index + 1 == commits.size();
      const Labels labels = label_if(commits[index]->at_shallow_cut(), kShallow) |
                            label_if(entry->path_withheld, kPathsExcluded) |
                            label_if(is_last, closing_labels());
      if (!TRY(add_entry(call.budget, entries, std::move(entry),
                         {labels, is_last && *included == nullptr}, "one commit",
                         Position{index + 1})))
        break;
      if (*included == nullptr) continue;
      const auto rest = (*included)->add_to(call, entries.back().as<CommitExtras>(), at.within,
                                            entries->size() > 1);
      if (!rest.ok()) return skippable(rest.error(), index);
      if (!*rest) continue;
      if (*rest == at.within) entries.pop_back();
      return Position{index, rest->value()};
    }
    return at;
  }

  Answer<const Included*> seek_included(Call& call, size_t index) {
    const Result<const Included*> included = included_.seek(call.reader, index, index + 1);
    if (included.ok()) return *included;
    return skippable(included.error(), index);
  }

  static Failure skippable(Failure failure, size_t index) {
    return failure.is_interruption() ? failure
                                     : std::move(failure).skippable_to(Position{index + 1});
  }

  Status rewrite_parents(Call& call, const Commit& commit, Served<LogEntry>& entry) const {
    entry[&LogEntry::parents].truncate(0);
    for (const bool only_listed : {false, true}) {
      for (const Commit* parent : TRY(selection_->parents_of(call.reader, commit, only_listed)))
        entry[only_listed ? &LogEntry::listed_parents : &LogEntry::parents].push_back(parent->id());
    }
    return {};
  }

  Result<Served<LogEntry>> entry_of(Call& call, size_t index) const {
    Served<LogEntry> entry;
    TRY(fill_info(entry.edit().as<CommitInfo>(), call, *selection_->commits()[index], walk_));
    if (rewrites_parents_) TRY(rewrite_parents(call, *selection_->commits()[index], entry));
    RenameFollower::PathAtCommit followed = selection_->followed_path(index);
    if (const std::vector<LineChange>* changes = selection_->line_changes(index))
      followed = {&changes->front().change.path, changes->front().came_from_barred_name};
    if (followed.path != nullptr && *followed.path != walk_.paths.front())
      entry[&LogEntry::path] = call.screen.text(*followed.path);
    entry[&LogEntry::path_withheld] = followed.came_from_barred_name;
    return entry;
  }

  const AskedLines asked_lines_;
  std::optional<LineSpan> followed_lines_;
  const WalkRequest walk_;
  const bool rewrites_parents_;
  const Labels labels_;
  const size_t page_entries_;
  UnmatchedPaths unmatched_;
  Includer includer_;
  std::unique_ptr<CommitSelection> selection_;
  size_t prepared_until_ = 0;
  ReadAhead<Included> included_;
};

template const Tool& tool_of<LogQuery>();

}  // namespace fossick
