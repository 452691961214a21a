#include <ranges>

#include "api/call/make_tool.hpp"
#include "api/tools/history/change_list.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/unmatched_paths.hpp"
#include "base/digest.hpp"
#include "diffcore/combined_patch.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {

void describe(auto& json, const DiffPage& page) {
  json.field("base", page.base);
  json.field("head", page.head);
  json.field("files", page.files);
  json.field("excludedPathCount", page.excluded_path_count);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

class DiffQuery {
 public:
  using Request = DiffRequest;
  using Position = ChangeList::Place;

  static constexpr ToolInfo kInfo{
      .description =
          "Show what changed between two commits, or in one (give only head), as a patch for each "
          "file. For a wide range, start with summary: true, then ask for paths.",
      .group = ToolGroup::kCoreHistory};

  static void describe(Arguments& arguments, Request& request) {
    arguments.revision(request.base,
                       {.name = "base",
                        .help = "Older commit id. Default: head's first parent.",
                        .may_be_empty_tree = true,
                        .uncommitted = Argument::Uncommitted::kTracked,
                        .help_with_names = "Older revision. Default: head's first parent."});
    arguments.revision(request.head, {.name = "head",
                                      .help = "Newer commit id or \"head\".",
                                      .fallback = "head",
                                      .uncommitted = Argument::Uncommitted::kTracked});
    arguments.paths(request.paths, kPaths);
    arguments.flag(request.summary,
                   {"summary", "Status and line counts in place of patches. Much smaller."});
    arguments.choices(request.status, kStatus);
    arguments.live_flag(request.renames, kRenames);
    arguments.flag(request.ignore_whitespace, kIgnoreWhitespace);
    arguments.cursor(request.cursor);
    arguments.live_flag(request.glob, kGlob);
    arguments.flag(request.merge_base, {"mergeBase", "Start at the merge base, as base...head."});
    arguments.number(request.context,
                     {.name = "context", .help = "Lines of context; 3.", .min = 0});
    describe_style(arguments, request.style);
    arguments.choice(request.combined, unlisted("combined", "dense whole none"));
  }

  static Answer<> complete(Call& call, Request& request) {
    if (!request.base.empty() && !request.merge_base) return {};
    const std::string pin = call.commits->scope()->pin().hex();
    if (request.base.empty() && is_uncommitted(request.head)) {
      request.base = pin;
      return {};
    }
    const Commit& head = *TRY(call.load(request.head));
    if (!request.base.empty()) {
      const auto bases = TRY(merge_bases(call.reader, *call.commits->table(),
                                         *TRY(call.load(request.base)), std::array{&head}));
      if (bases.empty()) {
        return Failure(codes::kRevisionInvalid, "base and head have no common ancestor")
            .advise("Omit mergeBase, or deepen a shallow clone.");
      }
      request.base = bases.front()->id().hex();
      return {};
    }
    if (head.at_shallow_cut())
      return missing("the parent of commit ", head.id().hex(), " is not in the repository");
    if (!head.parents().empty()) request.base = head.parents().front()->id().hex();
    return {};
  }

  DiffQuery(const Call& call, const Request& request)
      : request_(request), unmatched_(request.paths, request.glob.has_value(), call.screen) {}

  Answer<> open(Call& call) {
    TreePair trees{.after = TRY(call.load(request_.head))->tree()};
    if (!request_.base.empty() && call.id_of(request_.base) != empty_tree_id(call.reader.hash())) {
      base_ = call.name_of(request_.base);
      trees.before = TRY(call.load(request_.base))->tree();
    }
    const bool ends_in_work_tree = request_.head == kWorkTreeRevision;
    if (request_.base == kStagedRevision && ends_in_work_tree)
      trees.before = call.snapshot->base_of_work_tree();
    ChangeList::Settings settings{.paths = request_.paths,
                                  .are_pathspecs = request_.glob.has_value(),
                                  .statuses = request_.status,
                                  .summary = request_.summary,
                                  .renames = request_.renames.has_value(),
                                  .context = request_.context,
                                  .style = request_.style};
    if (request_.ignore_whitespace) settings.style.whitespace = "all";
    settings.attributes = call.attributes;
    settings.work = {call.snapshot, ends_in_work_tree,
                     request_.base == kStagedRevision || request_.head == kStagedRevision};
    settings.is_dense = request_.combined != "whole";
    settings.combines_conflicts = request_.combined != "none";
    if (!request_.combined.empty() && settings.combines_conflicts)
      settings.merged = TRY(changes_from_further_parents(call, settings));
    changes_ = std::make_unique<ChangeList>(call.screen, call.limits, trees, std::move(settings));
    for (const ObjectId& tree : {trees.after, trees.before})
      TRY(unmatched_.look_in(call.reader, tree));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<DiffPage>& draft) {
    TRY(changes_->prepare(call.reader));
    draft[&DiffPage::base] = base_;
    draft[&DiffPage::head] = call.name_of(request_.head);
    draft[&DiffPage::excluded_path_count] = changes_->excluded_count();
    draft[&DiffPage::unmatched_paths] = unmatched_.served();
    call.budget.start(json_size(*draft));
    call.budget.label(changes_->labels());
    const std::optional<Position> next = TRY(changes_->fill(call, draft[&DiffPage::files], from));

    if (draft->base) draft.citation.revisions.push_back(*draft->base);
    draft.citation.revisions.push_back(draft->head);
    draft.citation.excluded_path_count = draft->excluded_path_count;
    ChangeList::cite(draft.citation, draft->files);
    return next;
  }

  size_t memory() const { return changes_->memory(); }

 private:
  // Only the paths that differ from them all.
  Result<std::map<std::string, std::vector<FileChange>>> changes_from_further_parents(
      Call& call, const ChangeList::Settings& settings) const {
    const Commit& merge = *TRY(call.load(request_.head));
    if (merge.parents().size() > kMaxCombinedParents)
      return Error(ErrorKind::kOutputTooLarge, "the merge has over ", kMaxCombinedParents,
                   " parents");
    std::map<std::string, std::vector<FileChange>> merged;
    for (const Commit* parent : merge.parents() | std::views::drop(1)) {
      TRY(call.commits->table()->load(call.reader, *parent));
      ChangeList list(call.screen, call.limits, TreePair{parent->tree(), merge.tree()}, settings);
      TRY(list.prepare(call.reader));
      for (const FileChange& change : list.changes()) merged[change.path].push_back(change);
    }
    std::erase_if(merged, [&merge](const auto& path) {
      return path.second.size() + 1 < merge.parents().size();
    });
    return merged;
  }

  const Request& request_;
  UnmatchedPaths unmatched_;
  std::optional<ServedText> base_;  // Absent for the empty tree.
  std::unique_ptr<ChangeList> changes_;
};

template const Tool& tool_of<DiffQuery>();

}  // namespace fossick
