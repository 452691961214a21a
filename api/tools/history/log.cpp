#include <ranges>

#include "api/call/reply_json.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/log_selection.hpp"
#include "api/tools/history/tools.hpp"
#include "api/tools/history/unmatched_paths.hpp"

namespace fossick {
namespace {

bool names_people(std::string_view text) { return redact_body(text).changed; }

// Position: the entries that earlier pages served.
class LogQuery final : public Query {
 public:
  LogQuery(std::unique_ptr<LogSelection> selection, const Call& call, const Request& request)
      : selection_(std::move(selection)),
        path_(request.text("path")),
        tip_(request.commit("range.to")),
        labels_(label_if(names_people(request.text("message")), kPeopleUnsearched)),
        page_entries_(std::min(call.limits.log_max_entries,
                               static_cast<uint64_t>(request.number("limit").value_or(INT64_MAX)))),
        max_count_(static_cast<size_t>(request.number("maxCount").value_or(INT64_MAX))),
        citation_(cite_walk(request, request.texts("path"), call.screen)) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    return std::make_unique<LogQuery>(TRY(LogSelection::open(call, request)), call, request);
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    const size_t first = position[0];
    // One more than a page tells whether more remains.
    TRY(selection_->select(call.reader, std::min(first + page_entries_ + 1, max_count_),
                           first > 0));
    const Commit::List commits = selection_->commits() | std::views::take(max_count_);
    const size_t end = std::min(commits.size(), first + page_entries_);
    prepare_summaries(call, first, end);

    LogPage page;
    if (!path_.empty() && !selection_->saw_a_change()) {
      UnmatchedPaths unmatched({path_}, call.screen);
      TRY(unmatched.look_in(call.reader, TRY(read_commit_tree(call.reader, tip_))));
      page.unmatched_paths = unmatched.served();
    }
    call.budget.start(json_size(page));
    call.budget.label(labels_);
    page.commits.reserve(end - first);
    const Labels closing =
        label_if(commits.size() < max_count_ && selection_->walk().met_shallow_cut(), kShallow);
    if (first == commits.size()) call.budget.label(closing);
    size_t index = first;
    for (; index < end; ++index) {
      LogEntry entry = TRY(entry_at(call, index));
      const bool is_last = index + 1 == commits.size();
      const Labels labels = label_if(commits[index]->at_shallow_cut(), kShallow) |
                            label_if(entry.path_withheld, kPathsExcluded) |
                            label_if(is_last, closing);
      if (!TRY(add_entry(call.budget, page.commits, std::move(entry), {labels, is_last},
                         "one commit", Position{index + 1})))
        break;
    }

    Draft draft{std::move(page), citation_};
    const auto path = citation_.paths.empty() ? std::nullopt : citation_.paths.front();
    draft.citation.ranges = {{path, "entries", first, index}};
    if (index < commits.size()) draft.next = {index};
    return draft;
  }

  size_t memory() const override { return selection_->memory(); }

 private:
  void prepare_summaries(Call& call, size_t first, size_t end) {
    if (end <= prepared_until_) return;
    const Commit::List commits = selection_->commits();
    prepared_until_ = std::min(commits.size(), end + std::min(first, 8 * kKiB));
    call.reader.speculate([&](ObjectReader& hurried) {
      return call.commits->table()->prepare_summaries(
          hurried, commits.subspan(first, prepared_until_ - first));
    });
  }

  Result<LogEntry> entry_at(Call& call, size_t index) const {
    const Commit& commit = *selection_->commits()[index];
    LogEntry entry{TRY(info_of(call, commit))};
    const RenameFollower::PathAtCommit followed = selection_->followed_path(index);
    if (followed.path != nullptr && *followed.path != path_)
      entry.path = call.screen.serve(*followed.path);
    entry.path_withheld = followed.came_from_barred_name;
    return entry;
  }

  const std::unique_ptr<LogSelection> selection_;
  const std::string path_;
  const ObjectId tip_;
  const Labels labels_;
  const uint64_t page_entries_;
  const size_t max_count_;
  const Citation citation_;
  size_t prepared_until_ = 0;
};

Answer<> check_filters(const Call& call, const Request& request) {
  if (request.flag("follow") && !request.has("path") && !request.has("cursor")) {
    return Failure(codes::kArgumentsInvalid, "the argument follow needs a path");
  }
  if (request.has("message") && !call.may_read_messages) {
    return Failure(codes::kArgumentsInvalid,
                   "the argument message needs the tool history_commit, which is not granted");
  }
  return {};
}

constexpr auto kLogArguments = std::to_array<Argument>({
    {"path", Argument::Kind::kPath, "Only commits that change this file or folder."},
    kRangeFromArgument,
    kRangeToArgument,
    {"follow", Argument::Kind::kFlag, "Go on through the file's renames."},
    {"limit", Argument::Kind::kNumber, "Fewer commits on a page."},
    {"since", Argument::Kind::kDate, "Earliest commit date, ISO 8601."},
    {"until", Argument::Kind::kDate, "Latest commit date, ISO 8601."},
    {"message", Argument::Kind::kNeedle, "Literal text that the commit message holds."},
    kFirstParentArgument,
    {.name = "maxCount", .kind = Argument::Kind::kNumber, .max = INT64_MAX, .is_unlisted = true},
    kCursorArgument,
});

}  // namespace

const Tool kLogTool = {"history_log",
                       "List commits, newest first: id, parents, date and subject. Use it to learn "
                       "when a path changed, or what lies between two releases.",
                       kLogArguments, LogQuery::open, check_filters};

}  // namespace fossick
