#include "api/tools/history/commits.hpp"

#include "base/utf8.hpp"

namespace fossick {

namespace {

CommitNote note_from(const std::optional<CommitTime>& time, std::optional<Redacted> subject) {
  constexpr size_t kMaxSubjectBytes = 1024;
  CommitNote note{.date = time ? time->iso8601() : std::nullopt, .subject_withheld = !subject};
  if (!subject) return note;
  note.subject_truncated = subject->text.size() > kMaxSubjectBytes;
  subject->text.resize(utf8_prefix(subject->text, kMaxSubjectBytes).size());
  note.subject = std::move(subject->text);
  return note;
}

// Only a merge that would crowd out its own subject is cut.
Commit::List parents_that_fit(const Commit& commit, size_t page_bytes) {
  constexpr size_t kAlwaysListed = 64;
  const size_t fitting = page_bytes / 4 * 3 / (hex_size(commit.id().kind()) + 3);
  const Commit::List parents = commit.parents();
  return parents.size() > std::max(fitting, kAlwaysListed) ? parents.first(kAlwaysListed) : parents;
}

}  // namespace

CommitNote note_of(CommitSummary summary, const Screen& screen) {
  return note_from(summary.time, screen.serve_subject(std::move(summary.subject)));
}

Result<CommitInfo> info_of(Call& call, const Commit& commit) {
  CommitSummary summary = TRY(call.commits->table()->summarise(call.reader, commit));
  CommitInfo info{note_of(std::move(summary), call.screen), commit.id().hex()};
  const Commit::List parents = parents_that_fit(commit, call.limits.response_max_bytes);
  if (parents.size() < commit.parents().size()) info.parent_count = commit.parents().size();
  info.parents.reserve(parents.size());
  for (const Commit* parent : parents) info.parents.push_back(parent->id().hex());
  return info;
}

ServedMessage message_of(const CommitText& text, const Screen& screen) {
  std::optional<Redacted> subject = screen.serve_subject(text.subject());
  std::optional<Redacted> body = screen.serve_body(std::string(text.body()));
  if (!subject || !body || screen.holds_secret(text.message())) return {note_from(text.time(), {})};
  const bool redacted = subject->changed || body->changed;
  return {note_from(text.time(), std::move(subject)), std::move(body->text), redacted};
}

Result<std::unique_ptr<CommitWalk>> open_walk(Call& call, const Request& request,
                                              std::span<const std::string> paths,
                                              CommitInspector inspector) {
  const std::shared_ptr<CommitTable>& table = call.commits->table();
  auto walk = std::make_unique<CommitWalk>(WalkRules{
      .table = table,
      .filter =
          paths.empty() ? nullptr : std::make_shared<PathFilter>(*table, call.screen.select(paths)),
      .first_parent = request.flag("firstParent"),
      .inspector = std::move(inspector)});
  if (request.has("range.from")) {
    walk->exclude(*TRY(table->load(call.reader, request.commit("range.from"))));
  }
  walk->include(
      *TRY(table->load(call.reader, request.commit("range.to"), walk->rules().inspector)));
  return walk;
}

Citation cite_walk(const Request& request, std::span<const std::string> paths,
                   const Screen& screen) {
  Citation citation{.revisions = request.texts("range.from")};
  citation.revisions.push_back(request.text("range.to"));
  for (const std::string& path : paths) citation.paths.push_back(screen.serve(path));
  return citation;
}

}  // namespace fossick
