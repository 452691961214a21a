#include "api/tools/history/commits.hpp"

#include "base/utf8.hpp"

namespace fossick {

namespace {

void fill_note(ServedRef<CommitNote> note, const std::optional<CommitTime>& time,
               std::optional<ServedProse> subject) {
  constexpr size_t kMaxSubjectBytes = 1024;
  note[&CommitNote::date] = ServedText::date(time);
  note[&CommitNote::subject_withheld] = !subject;
  if (!subject) return;
  const size_t size = utf8_prefix(*subject->text, kMaxSubjectBytes).size();
  note[&CommitNote::subject_truncated] = size < subject->text->size();
  note[&CommitNote::subject] = std::move(subject->text);
  note[&CommitNote::subject].present().truncate(size);
}

// Only a merge that would crowd out its own subject is cut.
Commit::List parents_that_fit(const Commit& commit, size_t page_bytes) {
  constexpr size_t kAlwaysListed = 64;
  const size_t fitting = page_bytes / 4 * 3 / (hex_size(commit.id().kind()) + 3);
  const Commit::List parents = commit.parents();
  return parents.size() > std::max(fitting, kAlwaysListed) ? parents.first(kAlwaysListed) : parents;
}

}  // namespace

Served<CommitNote> note_of(CommitSummary summary, const Screen& screen) {
  Served<CommitNote> note;
  fill_note(note.edit(), summary.time, screen.subject(std::move(summary.subject)));
  return note;
}

Status fill_info(ServedRef<CommitInfo> info, Call& call, const Commit& commit) {
  CommitSummary summary = TRY(call.commits->table()->summarise(call.reader, commit));
  fill_note(info.as<CommitNote>(), summary.time, call.screen.subject(std::move(summary.subject)));
  info[&CommitInfo::commit] = commit.id();
  const Commit::List parents = parents_that_fit(commit, call.limits.response_max_bytes);
  if (parents.size() < commit.parents().size())
    info[&CommitInfo::parent_count] = commit.parents().size();
  for (const Commit* parent : parents) info[&CommitInfo::parents].push_back(parent->id());
  return {};
}

ServedMessage message_of(const CommitText& text, const Screen& screen) {
  std::optional<ServedProse> subject = screen.subject(text.subject());
  std::optional<ServedProse> body = screen.body(std::string(text.body()));
  ServedMessage message;
  if (subject && body && !screen.holds_secret(text.message())) {
    message.redacted = subject->is_redacted || body->is_redacted;
    message.body = std::move(body->text);
  }
  fill_note(message.note.edit(), text.time(), message.body ? std::move(subject) : std::nullopt);
  return message;
}

Result<std::unique_ptr<CommitWalk>> WalkRequest::open(Call& call, CommitInspector inspector) const {
  const std::shared_ptr<CommitTable>& table = call.commits->table();
  auto walk = std::make_unique<CommitWalk>(WalkRules{
      .table = table,
      .filter =
          paths.empty() ? nullptr : std::make_shared<PathFilter>(*table, call.screen.select(paths)),
      .first_parent = first_parent,
      .inspector = std::move(inspector)});
  if (!range.from.empty()) walk->exclude(*TRY(call.load(range.from)));
  walk->include(*TRY(table->load(call.reader, call.id_of(range.to), walk->rules().inspector)));
  return walk;
}

Citation WalkRequest::cite(const Screen& screen) const {
  Citation citation;
  if (!range.from.empty()) citation.revisions.push_back(range.from);
  citation.revisions.push_back(range.to);
  for (const std::string& path : paths) citation.paths.push_back(unwrapped(screen.text(path)));
  return citation;
}

}  // namespace fossick
