#include "api/call/make_tool.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/tally.hpp"
#include "api/tools/history/unmatched_paths.hpp"

namespace fossick {

void describe(auto& json, const StatsRow& row) {
  json.field("key", row.key);
  json.field("commits", row.commits);
  json.field("added", row.added);
  json.field("removed", row.removed);
  json.field("lastDate", row.last_date);
}

void describe(auto& json, const StatsPage& page) {
  json.field("rows", page.rows);
  json.field("commitCount", page.commit_count);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

class StatsQuery {
 public:
  using Request = StatsRequest;
  struct Position {
    uint64_t rows_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "Count commits and changed lines. Use it to find hot spots, what changes with a path "
          "(partner), who knows it, or when it was active.",
      .command = {"stats", "[--by KIND] [REV | FROM..TO]... [-- PATH...]",
                  "Count commits and changed lines"}};

  static void describe(Arguments& arguments, Request& request) {
    arguments.choice(request.by, {.name = "by",
                                  .help = "What a row is.",
                                  .flags = "--by",
                                  .flag_help = "file, folder, partner, author or month",
                                  .fallback = "file",
                                  .choices = "file folder partner author month"});
    arguments.number(request.depth,
                     {.name = "depth", .help = "Of a folder.", .flags = "--depth", .fallback = 1});
    arguments.number(request.limit, {.name = "limit",
                                     .help = "Rows on a page.",
                                     .flags = "-n",
                                     .flag_help = "Print so many rows",
                                     .fallback = 20});
    describe_range(arguments, request.range);
    arguments.paths(request.paths, kPaths);
    arguments.flag(request.first_parent, kFirstParent);
    arguments.date(request.since, kSince);
    arguments.date(request.until, kUntil);
    arguments.needle(request.message, kMessage);
    arguments.cursor(request.cursor);
    describe_walk(arguments, request.walk, false);
  }

  static Answer<> check(const Call& call, const Request& request) {
    if (request.by == "author" && !call.screen.grants().authors)
      return Failure(codes::kArgumentsInvalid,
                     "to count by author needs the host's option authors");
    if (request.by == "partner" && request.paths.empty() && request.cursor.empty())
      return Failure(codes::kArgumentsInvalid, "to count by partner needs paths");
    return WalkRequest::of(request).check(call);
  }

  StatsQuery(const Call& call, const Request& request)
      : request_(request),
        walk_(WalkRequest::of(request)),
        unmatched_(request.paths, walk_.glob.has_value(), call.screen),
        tally_(call, walk_, request.by, static_cast<size_t>(request.depth.value_or(1))) {}

  Answer<> open(Call& call) {
    selection_ = TRY(
        CommitSelection::open(call, walk_, {.inspector = call.commits->table()->summary_keeper()}));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<StatsPage>& draft) {
    TRY(selection_->select(call.reader, SIZE_MAX));
    const std::vector<Tally::Row>& rows = *TRY(tally_.sum_up(call, selection_->commits()));
    TRY(unmatched_.look_in(call.reader, TRY(call.load(request_.range.to))->tree()));
    TRY(unmatched_.look_in(call.reader, selection_->walk()));
    draft[&StatsPage::commit_count] = selection_->commits().size();
    draft[&StatsPage::unmatched_paths] = unmatched_.served();
    call.budget.start(json_size(*draft));
    call.budget.label(tally_.labels() | label_if(selection_->walk().met_shallow_cut(), kShallow));

    size_t index = from.rows_served;
    for (; index < rows.size() && std::ssize(draft->rows) < request_.limit; ++index) {
      const Tally::Row& row = rows[index];
      const CommitSummary last = TRY(call.commits->table()->summarise(call.reader, *row.last));
      if (!TRY(add_entry(call.budget, draft[&StatsPage::rows],
                         Served<StatsRow>::of(row.key, row.commits, row.added, row.removed,
                                              ServedText::date(last.time)),
                         {.is_last = index + 1 == rows.size()}, "one row", Position{index + 1})))
        break;
    }
    draft.citation = walk_.cite(call.screen);
    draft.citation.ranges = {{std::nullopt, "entries", from.rows_served, index}};
    if (index == rows.size()) return std::nullopt;
    return Position{index};
  }

  size_t memory() const { return selection_->memory() + tally_.memory(); }

 private:
  const Request& request_;
  const WalkRequest walk_;
  UnmatchedPaths unmatched_;
  Tally tally_;
  std::unique_ptr<CommitSelection> selection_;
};

template const Tool& tool_of<StatsQuery>();

}  // namespace fossick
