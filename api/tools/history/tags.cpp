#include "api/call/reply_json.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/tools.hpp"

namespace fossick {
namespace {

// Position: the tags that earlier pages served.
class TagsQuery final : public Query {
 public:
  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    const ScopedCommits::Tags& tags = *TRY(call.commits->tags(call.reader));
    auto query = std::make_unique<TagsQuery>();
    query->page_entries_ = static_cast<size_t>(request.number("limit").value());
    // The prefix sees only names that can be served, so it does not narrow this count.
    query->out_of_scope_ = tags.out_of_scope;
    query->labels_ = label_if(tags.skipped_broken, kBrokenTagsSkipped);
    const std::string prefix = request.text("prefix");
    for (const Tag& tag : tags.in_scope) {
      std::optional<std::string> name = call.screen.serve(tag.name);
      if (name.value_or("").starts_with(prefix))
        query->tags_.emplace_back(std::move(name), tag.commit);
    }
    std::ranges::stable_sort(query->tags_, std::greater(),
                             [](const auto& tag) { return tag.second->date(); });
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    TagsPage page{.out_of_scope_tag_count = out_of_scope_};
    call.budget.start(json_size(page));
    call.budget.label(labels_);
    size_t index = position[0];
    for (; index < tags_.size() && page.tags.size() < page_entries_; ++index) {
      const auto& [name, commit] = tags_[index];
      CommitSummary summary = TRY(call.commits->table()->summarise(call.reader, *commit));
      TagEntry entry{name, commit->id().hex(), note_of(std::move(summary), call.screen).date};
      if (!TRY(add_entry(call.budget, page.tags, std::move(entry),
                         {.is_last = index + 1 == tags_.size()}, "one tag", Position{index + 1}))) {
        break;
      }
    }
    Draft draft{std::move(page),
                {.revisions = {call.commits->scope()->pin().hex()},
                 .ranges = {{std::nullopt, "entries", position[0], index}}}};
    if (index < tags_.size()) draft.next = {index};
    return draft;
  }

  size_t memory() const override { return vector_memory(tags_); }

 private:
  std::vector<std::pair<std::optional<std::string>, const Commit*>> tags_;
  size_t page_entries_ = 0;
  size_t out_of_scope_ = 0;
  Labels labels_ = 0;
};

constexpr auto kTagsArguments = std::to_array<Argument>({
    {"prefix", Argument::Kind::kText, "Only names that begin so."},
    {.name = "limit",
     .kind = Argument::Kind::kNumber,
     .description = "Tags on a page.",
     .fallback = "20"},
    kCursorArgument,
});

}  // namespace

const Tool kTagsTool = {"history_tags",
                        "List tags, newest first, with their commits. Use it to get the commit id "
                        "of a release, since the other tools take ids and not names.",
                        kTagsArguments, TagsQuery::open};

}  // namespace fossick
