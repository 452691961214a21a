#include "api/tools/commits.hpp"

#include "api/redaction.hpp"
#include "base/utf8.hpp"

namespace fossick {

CommitNote note_of(CommitSummary summary, const Screen& screen) {
  constexpr size_t kMaxSubjectBytes = 1024;
  CommitNote note{.date = summary.time ? summary.time->iso8601() : std::nullopt,
                  .subject = screen.serve(std::move(summary.subject))};
  note.subject_withheld = !note.subject;
  if (note.subject && note.subject->size() > kMaxSubjectBytes) {
    note.subject->resize(utf8_prefix(*note.subject, kMaxSubjectBytes).size());
    note.subject_truncated = true;
  }
  return note;
}

Result<CommitInfo> info_of(ObjectReader& reader, CommitTable& table, const Commit& commit,
                           const Screen& screen) {
  CommitSummary summary = TRY(table.summarise(reader, commit));
  CommitInfo info{note_of(std::move(summary), screen), commit.id().hex()};
  info.parents.reserve(commit.parents().size());
  for (const Commit* parent : commit.parents()) info.parents.push_back(parent->id().hex());
  return info;
}

ServedMessage message_of(const CommitText& text, const Screen& screen) {
  ServedMessage message{note_of({text.time(), text.subject()}, screen)};
  if (message.note.subject_withheld || screen.holds_secret(text.message())) {
    message.note = {.date = std::move(message.note.date), .subject_withheld = true};
    return message;
  }
  Redacted body = redact_identities(text.body());
  message.body = screen.serve(std::move(body.text));
  message.redacted = body.changed;
  return message;
}

Result<std::unique_ptr<CommitWalk>> open_walk(Call& call, const Request& request,
                                              std::span<const std::string> paths,
                                              CommitInspector inspector) {
  const std::shared_ptr<CommitTable>& table = call.history->table();
  auto walk = std::make_unique<CommitWalk>(Route{
      .table = table,
      .filter = paths.empty() ? nullptr : std::make_shared<PathFilter>(*table, PathSet(paths)),
      .first_parent = request.flag("firstParent"),
      .inspector = std::move(inspector)});
  if (request.has("range.from")) {
    walk->exclude(*TRY(table->load(call.reader, request.commit("range.from"))));
  }
  walk->include(
      *TRY(table->load(call.reader, request.commit("range.to"), walk->route().inspector)));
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
