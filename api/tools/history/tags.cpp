#include "api/call/make_tool.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/shared_arguments.hpp"

namespace fossick {

void describe(auto& json, const TagEntry& tag) {
  json.field("name", tag.name);
  json.field("commit", tag.commit);
  json.field("date", tag.date);
}

void describe(auto& json, const TagsPage& page) {
  json.field("tags", page.tags);
  json.field("outOfScopeTagCount", page.out_of_scope_tag_count);
  describe_ending(json, page);
}

class TagsQuery {
 public:
  using Request = TagsRequest;
  struct Position {
    uint64_t tags_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description = "List tags, newest first, with their commits. Use it to find a release.",
      .command = {"tags", "[PREFIX]", "List tags, newest first"}};

  static void describe(Arguments& arguments, Request& request) {
    arguments.text(request.prefix,
                   {.name = "prefix", .help = "Only names that begin so.", .is_word = true});
    arguments.number(request.limit, {.name = "limit", .help = "Tags on a page.", .fallback = 20});
    arguments.cursor(request.cursor);
    arguments.revision(request.contains, kContains);
  }

  TagsQuery(const Call& /*call*/, const Request& request) : request_(request) {}

  Answer<> open(Call& call) {
    all_ = TRY(call.commits->tags(call.reader));
    std::optional<Descendants> descendants;
    if (!request_.contains.empty())
      descendants.emplace(*call.commits->table(), *TRY(call.load(request_.contains)));
    for (const Tag& tag : all_->in_scope) {
      if (descendants && !TRY(descendants->include(call.reader, *tag.commit))) continue;
      // The prefix sees only the name as served, so it cannot spell out a withheld one.
      if (request_.prefix.empty() ||
          call.screen.text(tag.name).value_or("")->starts_with(request_.prefix))
        tags_.push_back(&tag);
    }
    std::ranges::stable_sort(tags_, std::greater(),
                             [](const Tag* tag) { return tag->commit->date(); });
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<TagsPage>& draft) const {
    draft[&TagsPage::out_of_scope_tag_count] = all_->out_of_scope;
    call.budget.start(json_size(*draft));
    call.budget.label(label_if(all_->skipped_broken, kBrokenTagsSkipped));
    size_t index = from.tags_served;
    for (; index < tags_.size() && std::ssize(draft->tags) < request_.limit; ++index) {
      const Tag& tag = *tags_[index];
      const CommitSummary summary = TRY(call.commits->table()->summarise(call.reader, *tag.commit));
      auto entry = Served<TagEntry>::of(call.screen.text(tag.name), tag.commit->id(),
                                        ServedText::date(summary.time));
      const bool fits =
          TRY(add_entry(call.budget, draft[&TagsPage::tags], std::move(entry),
                        {.is_last = index + 1 == tags_.size()}, "one tag", Position{index + 1}));
      if (!fits) break;
    }
    draft.citation = {.revisions = {call.commits->scope()->pin().hex()},
                      .ranges = {{std::nullopt, "entries", from.tags_served, index}}};
    if (index == tags_.size()) return std::nullopt;
    return Position{index};
  }

  size_t memory() const { return vector_memory(tags_); }

 private:
  const Request& request_;
  const ScopedCommits::Tags* all_ = nullptr;
  std::vector<const Tag*> tags_;
};

template const Tool& tool_of<TagsQuery>();

}  // namespace fossick
