#include <ranges>

#include "api/call/make_tool.hpp"
#include "api/tools/history/log_selection.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/unmatched_paths.hpp"

namespace fossick {

void describe(auto& json, const LogEntry& entry) {
  describe_commit(json, entry);
  json.optional("path", entry.path);
  json.optional("pathWithheld", entry.path_withheld);
}

void describe(auto& json, const LogPage& page) {
  json.field("commits", page.commits);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

class LogQuery {
 public:
  using Request = LogRequest;
  struct Position {
    uint64_t commits_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "List commits, newest first: id, parents, date and subject. Use it to learn when a path "
          "changed, or what lies between two releases.",
      .command = {"log", "[-n N] [REV | FROM..TO] [-- PATH]", "List commits, newest first"},
      .group = ToolGroup::kCoreHistory};

  static void describe(Arguments& arguments, Request& request) {
    arguments.path(request.path, {"path", "Only commits that change this file or folder."});
    describe_range(arguments, request.range);
    arguments.flag(request.follow, {"follow", "Go on through the file's renames.", "--follow"});
    arguments.number(request.limit, {"limit", "Fewer commits on a page."});
    arguments.date(request.since, {"since", "Earliest commit date, ISO 8601.", "--since,--after"});
    arguments.date(request.until, {"until", "Latest commit date, ISO 8601.", "--until,--before"});
    arguments.needle(request.message,
                     {"message", "Literal text that the commit message holds.", "--grep"});
    arguments.flag(request.first_parent, kFirstParent);
    arguments.cursor(request.cursor);
    arguments.number(request.max_count, {.name = "maxCount",
                                         .help = "Stop after N commits.",
                                         .flags = "-n,--max-count",
                                         .max = INT64_MAX,
                                         .is_unlisted = true});
  }

  static Answer<> check(const Call& call, const Request& request) {
    if (request.follow && request.path.empty() && request.cursor.empty()) {
      return Failure(codes::kArgumentsInvalid, "the argument follow needs a path");
    }
    if (!request.message.empty() &&
        !std::ranges::contains(call.granted_tools, CommitRequest::kTool, &Tool::name)) {
      return Failure(codes::kArgumentsInvalid,
                     "the argument message needs the tool history_commit, which is not granted");
    }
    return {};
  }

  LogQuery(const Call& call, const Request& request)
      : request_(request),
        walk_{request.range, {}, request.first_parent},
        selection_(call, request),
        labels_(label_if(redact_body(request.message).changed, kPeopleUnsearched)),
        page_entries_(std::min(call.limits.log_max_entries,
                               static_cast<uint64_t>(request.limit.value_or(INT64_MAX)))),
        max_count_(static_cast<size_t>(request.max_count.value_or(INT64_MAX))) {
    if (!request.path.empty()) walk_.paths = {request.path};
  }

  Answer<> open(Call& call) {
    TRY(selection_.start_walk(call, walk_));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<LogPage>& draft) {
    const size_t first = from.commits_served;
    // One commit more than a page holds tells whether any remains.
    TRY(selection_.select(call.reader, std::min(first + page_entries_ + 1, max_count_), first > 0));
    const Commit::List commits = selection_.commits() | std::views::take(max_count_);
    const size_t end = std::min(commits.size(), first + page_entries_);
    prepare_summaries(call, first, end);

    if (!walk_.paths.empty() && !selection_.saw_a_change()) {
      UnmatchedPaths unmatched(walk_.paths, call.screen);
      TRY(unmatched.look_in(call.reader, TRY(call.load(request_.range.to))->tree()));
      draft[&LogPage::unmatched_paths] = unmatched.served();
    }
    call.budget.start(json_size(*draft));
    call.budget.label(labels_);
    draft[&LogPage::commits].reserve(end - first);
    const Labels closing =
        label_if(commits.size() < max_count_ && selection_.walk().met_shallow_cut(), kShallow);
    if (first == commits.size()) call.budget.label(closing);
    size_t index = first;
    for (; index < end; ++index) {
      Served<LogEntry> entry;
      TRY(fill_entry(entry.edit(), call, index));
      const bool is_last = index + 1 == commits.size();
      const Labels labels = label_if(commits[index]->at_shallow_cut(), kShallow) |
                            label_if(entry->path_withheld, kPathsExcluded) |
                            label_if(is_last, closing);
      const bool fits = TRY(add_entry(call.budget, draft[&LogPage::commits], std::move(entry),
                                      {labels, is_last}, "one commit", Position{index + 1}));
      if (!fits) break;
    }

    draft.citation = walk_.cite(call.screen);
    const auto path = walk_.paths.empty() ? std::nullopt : draft.citation.paths.front();
    draft.citation.ranges = {{path, "entries", first, index}};
    if (index == commits.size()) return std::nullopt;
    return Position{index};
  }

  size_t memory() const { return selection_.memory(); }

 private:
  void prepare_summaries(Call& call, size_t first, size_t end) {
    if (end <= prepared_until_) return;
    const Commit::List commits = selection_.commits();
    prepared_until_ = std::min(commits.size(), end + std::min(first, 8 * kKiB));
    call.reader.speculate([&](ObjectReader& speculative) {
      return call.commits->table()->prepare_summaries(
          speculative, commits.subspan(first, prepared_until_ - first));
    });
  }

  Status fill_entry(ServedRef<LogEntry> entry, Call& call, size_t index) const {
    TRY(fill_info(entry.as<CommitInfo>(), call, *selection_.commits()[index]));
    const RenameFollower::PathAtCommit followed = selection_.followed_path(index);
    if (followed.path != nullptr && *followed.path != request_.path)
      entry[&LogEntry::path] = call.screen.text(*followed.path);
    entry[&LogEntry::path_withheld] = followed.came_from_barred_name;
    return {};
  }

  const Request& request_;
  WalkRequest walk_;
  LogSelection selection_;
  const Labels labels_;
  const uint64_t page_entries_;
  const size_t max_count_;
  size_t prepared_until_ = 0;
};

template const Tool& tool_of<LogQuery>();

}  // namespace fossick
