#include <ranges>

#include "api/call/make_tool.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "odb/upstream.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {

void describe(auto& json, const BranchEntry& branch) {
  json.field("name", branch.name);
  json.field("commit", branch.commit);
  describe(json, static_cast<const CommitNote&>(branch));
  json.field("ahead", branch.ahead);
  json.field("behind", branch.behind);
  json.optional("current", branch.current);
  json.optional("upstream", branch.upstream);
}

void describe(auto& json, const BranchesPage& page) {
  json.field("base", page.base);
  json.field("branches", page.branches);
  describe_ending(json, page);
}

class BranchesQuery {
 public:
  using Request = BranchesRequest;
  struct Position {
    uint64_t branches_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description = "List branches, newest first, with how far each is ahead of and behind base.",
      .command = {"branches", "[PREFIX]", "List branches, newest first"},
      .need = kNeedsBranches};

  static void describe(Arguments& arguments, Request& request) {
    arguments.text(request.prefix,
                   {.name = "prefix", .help = "Only names that begin so.", .is_word = true});
    arguments.revision(request.base, {.name = "base", .help = kRevision.help, .fallback = "head"});
    arguments.revision(request.contains, kContains);
    arguments.number(request.limit,
                     {.name = "limit", .help = "Branches on a page.", .fallback = 20});
    arguments.cursor(request.cursor);
  }

  BranchesQuery(const Call& /*call*/, const Request& request) : request_(request) {}

  Answer<> open(Call& call) {
    std::optional<Descendants> descendants;
    if (!request_.contains.empty())
      descendants.emplace(*call.commits->table(), *TRY(call.load(request_.contains)));
    for (const Branch& branch : *TRY(call.commits->branches(call.reader))) {
      // The prefix sees only the name as served, so it cannot spell out a withheld one.
      const bool is_asked =
          call.screen.text(std::string(branch.name())).value_or("")->starts_with(request_.prefix);
      if (!is_asked || branch.ref.ends_with("/HEAD")) continue;
      if (!descendants || TRY(descendants->include(call.reader, *branch.commit)))
        branches_.push_back(&branch);
    }
    std::ranges::stable_sort(branches_, std::greater(),
                             [](const Branch* branch) { return branch->commit->date(); });
    const std::vector tips(std::from_range, branches_ | std::views::transform(&Branch::commit));
    if (!tips.empty())
      divergences_ = TRY(
          divergences(call.reader, call.commits->table(), *TRY(call.load(request_.base)), tips));
    if (call.screen.grants().sealed) return {};
    config_ = TRY(call.repository.read_config());
    current_ = TRY(call.repository.refs().final_name("HEAD"));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from,
                                       Draft<BranchesPage>& draft) const {
    draft[&BranchesPage::base] = call.id_of(request_.base);
    call.budget.start(json_size(*draft));
    call.budget.label(label_if(!call.commits->scope()->shallow_cuts().empty(), kShallow));
    size_t index = from.branches_served;
    for (; index < branches_.size() && std::ssize(draft->branches) < request_.limit; ++index) {
      if (!TRY(add_entry(call.budget, draft[&BranchesPage::branches], TRY(entry_of(call, index)),
                         {.is_last = index + 1 == branches_.size()}, "one branch",
                         Position{index + 1}))) {
        break;
      }
    }
    draft.citation = {.revisions = {request_.base},
                      .ranges = {{std::nullopt, "entries", from.branches_served, index}}};
    if (index == branches_.size()) return std::nullopt;
    return Position{index};
  }

  size_t memory() const {
    return vector_memory(branches_) + vector_memory(divergences_) + vector_memory(config_.entries);
  }

 private:
  Result<Served<BranchEntry>> entry_of(Call& call, size_t index) const {
    const Branch& branch = *branches_[index];
    Served<BranchEntry> entry;
    TRY(fill_note(entry.edit().as<CommitNote>(), call, *branch.commit, false));
    entry[&BranchEntry::name] = call.screen.text(std::string(branch.name()));
    entry[&BranchEntry::commit] = branch.commit->id();
    entry[&BranchEntry::ahead] = divergences_[index].ahead;
    entry[&BranchEntry::behind] = divergences_[index].behind;
    entry[&BranchEntry::current] = branch.ref == current_;
    const Branch upstream{
        branch.ref.starts_with(kBranchPrefix) ? upstream_of(config_, branch.name()) : ""};
    if (upstream.ref.starts_with(kBranchPrefix) || upstream.ref.starts_with(kRemotePrefix))
      entry[&BranchEntry::upstream] = call.screen.text(std::string(upstream.name()));
    return entry;
  }

  const Request& request_;
  std::vector<const Branch*> branches_;
  std::vector<Divergence> divergences_;
  Config config_;
  std::string current_;
};

template const Tool& tool_of<BranchesQuery>();

}  // namespace fossick
