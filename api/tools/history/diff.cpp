#include "api/call/reply_json.hpp"
#include "api/tools/history/change_list.hpp"
#include "api/tools/history/tools.hpp"
#include "api/tools/history/unmatched_paths.hpp"
#include "base/digest.hpp"

namespace fossick {
namespace {

// Position: a change, and a byte of its patch.
class DiffQuery final : public Query {
 public:
  DiffQuery(std::unique_ptr<ChangeList> changes, DiffPage frame)
      : changes_(std::move(changes)), frame_(std::move(frame)) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    CommitTable& table = *call.commits->table();
    DiffPage frame{.head = request.text("head")};
    TreePair trees{.after = TRY(table.load(call.reader, request.commit("head")))->tree()};
    if (request.has("base") && request.commit("base") != empty_tree_id(call.reader.hash())) {
      frame.base = request.text("base");
      trees.before = TRY(table.load(call.reader, request.commit("base")))->tree();
    }
    const std::vector<std::string> paths = request.texts("paths");
    auto changes = std::make_unique<ChangeList>(
        call, trees,
        ChangeList::Settings{.paths = paths,
                             .statuses = request.texts("status"),
                             .summary = request.flag("summary"),
                             .renames = request.flag("renames"),
                             .whitespace = request.flag("ignoreWhitespace")
                                               ? Whitespace::kIgnored
                                               : Whitespace::kSignificant});
    UnmatchedPaths unmatched(paths, call.screen);
    for (const ObjectId& tree : {trees.after, trees.before})
      TRY(unmatched.look_in(call.reader, tree));
    frame.unmatched_paths = unmatched.served();
    return std::make_unique<DiffQuery>(std::move(changes), std::move(frame));
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    TRY(changes_->prepare(call.reader));
    DiffPage page = frame_;
    page.excluded_path_count = changes_->excluded_count();
    call.budget.start(json_size(page));
    call.budget.label(changes_->labels());
    const auto next = TRY(changes_->fill(call, page.files, {position[0], position[1]}));

    Draft draft{.citation = {.excluded_path_count = page.excluded_path_count}};
    if (page.base) draft.citation.revisions.push_back(*page.base);
    draft.citation.revisions.push_back(page.head);
    ChangeList::cite(draft.citation, page.files);
    if (next) draft.next = {next->change, next->offset};
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return changes_->memory(); }

 private:
  const std::unique_ptr<ChangeList> changes_;
  const DiffPage frame_;
};

Answer<> default_to_first_parent(Call& call, Request& request) {
  if (request.has("base")) return {};
  const Commit& head = *TRY(call.commits->table()->load(call.reader, request.commit("head")));
  if (head.at_shallow_cut())
    return missing("the parent of commit ", head.id().hex(), " is not in the repository");
  if (!head.parents().empty()) request.set("base", head.parents().front()->id().hex());
  return {};
}

constexpr auto kDiffArguments = std::to_array<Argument>({
    {.name = "base",
     .kind = Argument::Kind::kRevision,
     .description = "Older commit id. Default: head's first parent.",
     .may_be_empty_tree = true},
    {.name = "head",
     .kind = Argument::Kind::kRevision,
     .description = "Newer commit id or \"head\".",
     .fallback = "\"head\""},
    kPathsArgument,
    {"summary", Argument::Kind::kFlag, "Status and line counts in place of patches. Much smaller."},
    {.name = "status",
     .kind = Argument::Kind::kChoices,
     .description = "Only files with these statuses.",
     .choices = "added deleted modified typechanged renamed"},
    {"renames", Argument::Kind::kFlag, "Show a renamed file as one entry."},
    kWhitespaceArgument,
    kCursorArgument,
});

}  // namespace

const Tool kDiffTool = {
    "history_diff",
    "Show what changed between two commits, or in one (give only head), as a patch for each file. "
    "For a wide range, start with summary: true, then ask for paths.",
    kDiffArguments,
    DiffQuery::open,
    nullptr,
    default_to_first_parent};

}  // namespace fossick
