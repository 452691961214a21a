#include "api/call/reply_json.hpp"
#include "api/tools/history/change_list.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/tools.hpp"

namespace fossick {
namespace {

// The body comes first, then the files. Position: a byte of the body, a change, and 1 after the
// first page.
class CommitQuery final : public Query {
 public:
  CommitQuery(CommitTable& table, const Commit& commit) : descendants_(table, commit) {}

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    CommitTable& table = *call.commits->table();
    const Commit& commit = *TRY(table.load(call.reader, request.commit("revision")));
    const SharedBytes bytes = TRY(call.reader.read(commit.id(), ObjectType::kCommit));
    ServedMessage message = message_of(CommitText(bytes.view()), call.screen);

    auto query = std::make_unique<CommitQuery>(table, commit);
    CommitPage& frame = query->frame_;
    static_cast<CommitInfo&>(frame) = TRY(info_of(call, commit));
    static_cast<CommitNote&>(frame) = std::move(message.note);
    frame.redacted = message.redacted;
    frame.body_withheld = !message.body;
    if (message.body)
      query->body_ = std::exchange(frame.body.emplace(std::move(*message.body)), "");
    query->labels_ = label_if(commit.at_shallow_cut(), kShallow);
    if (!commit.at_shallow_cut()) {
      query->changes_.emplace(
          call, TRY(table.trees_of(call.reader, commit)),
          ChangeList::Settings{.summary = true,
                               .tolerates_absent_blobs = call.repository.is_partial_clone(),
                               .sets_slow_files_apart = true});
    }
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    TRY(find_first_tags(call));
    TRY(list_changes(call));
    CommitPage page = frame_;
    call.budget.label(labels_);
    const bool has_files = changes_ && !TRY(changes_->is_empty(call.reader));
    const size_t body_end = TRY(add_body(call, page, position[0], !has_files));

    Draft draft{
        .citation = {.revisions = {page.commit}, .excluded_path_count = page.excluded_path_count}};
    draft.citation.ranges = {{std::nullopt, "bytes", position[0], body_end}};
    if (body_end < body_.size()) {
      draft.next = {body_end};
    } else if (page.files) {
      const auto next = TRY(changes_->fill(call, *page.files, {position[1]},
                                           body_end > position[0] || position[2] == 0));
      ChangeList::cite(draft.citation, *page.files);
      if (next) draft.next = {body_end, next->change, 1};
    }
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return body_.capacity() + (changes_ ? changes_->memory() : 0); }

 private:
  Status find_first_tags(Call& call) {
    constexpr size_t kMaxTags = 5;
    const ScopedCommits::Tags& tags = *TRY(call.commits->tags(call.reader));
    frame_.out_of_scope_tag_count = tags.out_of_scope;
    labels_ |= label_if(tags.skipped_broken, kBrokenTagsSkipped);
    for (; tags_tried_ < tags.in_scope.size() && frame_.first_tags.size() < kMaxTags;
         ++tags_tried_) {
      const Tag& tag = tags.in_scope[tags_tried_];
      if (TRY(descendants_.include(call.reader, *tag.commit)))
        frame_.first_tags.push_back(call.screen.serve(tag.name));
    }
    return {};
  }

  // A partial clone may lack the trees, and the commit is then served without its files.
  Status list_changes(Call& call) {
    if (!changes_) return {};
    if (const Status status = changes_->prepare(call.reader); !status.ok()) {
      if (status.error().kind() != ErrorKind::kMissing || !call.repository.is_partial_clone())
        return status;
      changes_.reset();
      return {};
    }
    frame_.files.emplace();
    frame_.excluded_path_count = changes_->excluded_count();
    labels_ |= changes_->labels();
    return {};
  }

  // Starts the budget. Returns the offset after what it has added.
  Answer<size_t> add_body(Call& call, CommitPage& page, size_t offset, bool is_last) const {
    call.budget.start(json_size(page));
    if (!page.body) return offset;
    if (offset == 0 && call.budget.add(escaped_size(body_), {.is_last = is_last})) {
      page.body = body_;
      return body_.size();
    }
    Piece& bytes = page.body_piece.emplace(Piece{offset, body_.size(), body_.size()});
    call.budget.start(json_size(page));
    const std::string_view piece =
        call.budget.add_text(std::string_view(body_).substr(offset), {.is_last = is_last});
    if (piece.empty() && offset < body_.size())
      return call.budget.overflow("a piece of the body", 6);
    page.body = piece;
    return bytes.end = offset + piece.size();
  }

  CommitPage frame_;
  std::string body_;
  Descendants descendants_;
  size_t tags_tried_ = 0;
  std::optional<ChangeList> changes_;
  Labels labels_ = 0;
};

constexpr auto kCommitArguments = std::to_array<Argument>({kRevisionArgument, kCursorArgument});

}  // namespace

const Tool kCommitTool = {
    "history_commit",
    "Read one commit: its whole message, its changed files, and the first tags that contain it. "
    "Use it to learn why a change was made, and which release first had it.",
    kCommitArguments, CommitQuery::open};

}  // namespace fossick
