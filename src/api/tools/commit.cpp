#include "api/page_json.hpp"
#include "api/tools/change_list.hpp"
#include "api/tools/commits.hpp"
#include "api/tools/tools.hpp"

namespace fossick {
namespace {

Status add_first_tags(Call& call, const Commit& commit, CommitPage& page) {
  constexpr size_t kMaxTags = 5;
  const History::Tags& tags = *TRY(call.history->tags(call.reader));
  page.out_of_scope_tag_count = tags.out_of_scope;
  Descendants descendants(*call.history->table(), commit);
  for (auto tag = tags.in_scope.begin();
       tag != tags.in_scope.end() && page.first_tags.size() < kMaxTags; ++tag) {
    if (TRY(descendants.include(call.reader, *tag->commit)))
      page.first_tags.push_back(call.screen.serve(tag->name));
  }
  return {};
}

// Null where the clone does not have what the commit is compared with.
Result<std::unique_ptr<ChangeList>> open_changes(Call& call, const Commit& commit) {
  if (commit.at_shallow_cut()) return nullptr;
  const TreePair trees = TRY(call.history->table()->trees_of(call.reader, commit));
  const bool is_partial = call.repository.is_partial_clone();
  auto changes =
      ChangeList::open(call, trees, {.summary = true, .tolerates_absent_blobs = is_partial});
  if (!changes.ok() && changes.error().kind() == ErrorKind::kMissing && is_partial) return nullptr;
  return changes;
}

// The body comes first, then the files. Position: a byte of the body, and a change.
class CommitQuery final : public Query {
 public:
  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    CommitTable& table = *call.history->table();
    const Commit& commit = *TRY(table.load(call.reader, request.commit("revision")));
    const SharedBytes bytes = TRY(call.reader.read(commit.id(), ObjectType::kCommit));
    ServedMessage message = message_of(CommitText(bytes.view()), call.screen);

    auto query = std::make_unique<CommitQuery>();
    CommitPage& frame = query->frame_;
    static_cast<CommitInfo&>(frame) = TRY(info_of(call.reader, table, commit, call.screen));
    static_cast<CommitNote&>(frame) = std::move(message.note);
    frame.redacted = message.redacted;
    frame.body_withheld = !message.body;
    if (message.body)
      query->body_ = std::exchange(frame.body.emplace(std::move(*message.body)), "");
    TRY(add_first_tags(call, commit, frame));

    query->changes_ = TRY(open_changes(call, commit));
    if (query->changes_) {
      frame.files.emplace();
      frame.excluded_path_count = query->changes_->excluded_count();
    }
    query->labels_ = label_if(commit.at_shallow_cut(), kShallow) |
                     label_if(frame.excluded_path_count > 0, kPathsExcluded);
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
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
      const auto next =
          TRY(changes_->fill(call, *page.files, {position[1]}, body_end > position[0]));
      ChangeList::cite(draft.citation, *page.files);
      if (next) draft.next = {body_end, next->change};
    }
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return body_.capacity() + (changes_ ? changes_->memory() : 0); }

 private:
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
  std::unique_ptr<ChangeList> changes_;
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
