#include "api/call/make_tool.hpp"
#include "api/tools/history/change_list.hpp"
#include "api/tools/history/commits.hpp"
#include "api/tools/history/shared_arguments.hpp"

namespace fossick {

void describe(auto& json, const CommitPage& page) {
  describe_commit(json, page);
  json.field("body", page.body);
  describe_part(json, page.body_piece,
                [&json](const Piece& piece) { describe_piece(json, piece); });
  json.optional("bodyWithheld", page.body_withheld);
  json.optional("redacted", page.redacted);
  json.field("firstTags", page.first_tags);
  json.field("outOfScopeTagCount", page.out_of_scope_tag_count);
  json.field("files", page.files);
  json.field("excludedPathCount", page.excluded_path_count);
  describe_ending(json, page);
}

// Pages serve the body first, and then the files.
class CommitQuery {
 public:
  using Request = CommitRequest;
  struct Position {
    uint64_t body_bytes_served = 0;
    uint64_t change = 0;
    // 1 after a first page with neither body nor files, whose position this would otherwise equal.
    uint64_t follows_empty_page = 0;

    bool operator==(const Position&) const = default;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "Read one commit: its whole message, its changed files, and the first tags that contain "
          "it. Use it to learn why a change was made, and which release first had it.",
      .command = {"commit", "[REV]", "Show a commit's message, files and first tags"}};

  static void describe(Arguments& arguments, Request& request) {
    arguments.revision(request.revision, kRevision);
    arguments.cursor(request.cursor);
  }

  CommitQuery(const Call& /*call*/, const Request& request) : request_(request) {}

  Answer<> open(Call& call) {
    CommitTable& table = *call.commits->table();
    const Commit& commit = *TRY(call.load(request_.revision));
    descendants_ = std::make_unique<Descendants>(table, commit);
    const SharedBytes bytes = TRY(call.reader.read(commit.id(), ObjectType::kCommit));
    ServedMessage message = message_of(CommitText(bytes.view()), call.screen);

    TRY(fill_info(frame_.edit().as<CommitInfo>(), call, commit));
    message.note[&CommitNote::author] = frame_[&CommitNote::author].take();
    frame_.edit().as<CommitNote>() = std::move(message.note);
    frame_[&CommitPage::redacted] = message.redacted;
    frame_[&CommitPage::body_withheld] = !message.body;
    if (message.body) {
      frame_[&CommitPage::body] = "";
      body_ = std::move(*message.body);
    }
    labels_ = label_if(commit.at_shallow_cut(), kShallow);
    if (commit.at_shallow_cut()) return {};
    changes_ = TRY(ChangeList::of_commit(
        call.reader, *call.commits, call.screen, call.limits, commit,
        ChangeList::Settings{.summary = true,
                             .renames = call.screen.grants().live,
                             .tolerates_absent_blobs = call.repository.is_partial_clone(),
                             .sets_slow_files_apart = true,
                             .attributes = call.attributes}));
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<CommitPage>& draft) {
    TRY(find_first_tags(call));
    TRY(list_changes(call));
    draft.edit() = frame_;
    call.budget.label(labels_);
    const bool has_files = changes_ && !TRY(changes_->is_empty(call.reader));
    const size_t body_end = TRY(add_body(call, draft, from.body_bytes_served, !has_files));

    draft.citation = {.revisions = {draft->commit},
                      .ranges = {{std::nullopt, "bytes", from.body_bytes_served, body_end}},
                      .excluded_path_count = draft->excluded_path_count};
    if (body_end < body_->size()) return Position{body_end};
    if (!changes_) return std::nullopt;
    const ChangeList::Files files = draft[&CommitPage::files].present();
    const bool may_add_nothing = body_end > from.body_bytes_served || from == Position();
    const auto next = TRY(changes_->fill(call, files, {from.change}, may_add_nothing));
    ChangeList::cite(draft.citation, *files);
    if (!next) return std::nullopt;
    return Position{body_end, next->change, body_end == 0 && next->change == 0 ? 1U : 0U};
  }

  size_t memory() const { return body_->capacity() + (changes_ ? changes_->memory() : 0); }

 private:
  Status find_first_tags(Call& call) {
    constexpr size_t kMaxTags = 5;
    const ScopedCommits::Tags& tags = *TRY(call.commits->tags(call.reader));
    frame_[&CommitPage::out_of_scope_tag_count] = tags.out_of_scope;
    labels_ |= label_if(tags.skipped_broken, kBrokenTagsSkipped);
    for (; tags_tried_ < tags.in_scope.size() && frame_->first_tags.size() < kMaxTags;
         ++tags_tried_) {
      const Tag& tag = tags.in_scope[tags_tried_];
      if (TRY(descendants_->include(call.reader, *tag.commit)))
        frame_[&CommitPage::first_tags].push_back(call.screen.text(tag.name));
    }
    return {};
  }

  // A partial clone may lack the trees, and the commit is then served without its files.
  Status list_changes(Call& call) {
    if (!changes_) return {};
    if (Status status = changes_->prepare(call.reader); !status.ok()) {
      if (status.error().kind() != ErrorKind::kMissing || !call.repository.is_partial_clone())
        return status;
      changes_.reset();
      return {};
    }
    frame_[&CommitPage::files].present();
    frame_[&CommitPage::excluded_path_count] = changes_->excluded_count();
    labels_ |= changes_->labels();
    return {};
  }

  // Starts the budget. Returns the offset after what it has added.
  Answer<size_t> add_body(Call& call, Draft<CommitPage>& draft, size_t offset, bool is_last) const {
    const std::string_view body = *body_;
    call.budget.start(json_size(*draft));
    if (!draft->body) return offset;
    if (offset == 0 && call.budget.add(escaped_size(body), {.is_last = is_last})) {
      draft[&CommitPage::body] = body_;
      return body.size();
    }
    draft[&CommitPage::body_piece] = Piece{offset, body.size(), body.size()};
    call.budget.start(json_size(*draft));
    const std::string_view piece = call.budget.add_text(body.substr(offset), {.is_last = is_last});
    if (piece.empty() && offset < body.size())
      return call.budget.overflow("a piece of the body", 6);
    draft[&CommitPage::body] = body_.part(piece);
    draft[&CommitPage::body_piece] = Piece{offset, offset + piece.size(), body.size()};
    return offset + piece.size();
  }

  const Request& request_;
  Served<CommitPage> frame_;  // What every page has.
  ServedText body_;
  std::unique_ptr<Descendants> descendants_;
  size_t tags_tried_ = 0;
  std::unique_ptr<ChangeList> changes_;
  Labels labels_ = 0;
};

template const Tool& tool_of<CommitQuery>();

}  // namespace fossick
