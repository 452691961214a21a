#include "api/tools/history/commits.hpp"

#include "base/utf8.hpp"

namespace fossick {

namespace {

void fill_subject(ServedRef<CommitNote> note, const std::optional<CommitTime>& time,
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

Result<std::optional<Served<Person>>> person_of(ScopedCommits& commits, ObjectReader& reader,
                                                const Screen& screen, std::string_view line) {
  if (!screen.grants().authors) return std::nullopt;
  const Identity identity = TRY(commits.mailmap(reader))->apply(Identity::parse(line));
  std::optional<ServedText> name = screen.text(std::string(identity.name));
  std::optional<ServedText> email = screen.text(std::string(identity.email));
  if (!name || !email || screen.holds_secret(line)) return std::nullopt;
  return Served<Person>::of(std::move(*name), std::move(*email), ServedText::date(identity.time));
}

Status fill_note(ServedRef<CommitNote> note, Call& call, const Commit& commit, bool with_author) {
  CommitSummary summary = TRY(call.commits->table()->summarise(call.reader, commit));
  fill_subject(note, summary.time, call.screen.subject(std::move(summary.subject)));
  if (with_author)
    note[&CommitNote::author] =
        TRY(person_of(*call.commits, call.reader, call.screen, summary.author));
  return {};
}

Status fill_info(ServedRef<CommitInfo> info, Call& call, const Commit& commit,
                 const WalkOptions& walk) {
  if (!walk.ids_only) TRY(fill_note(info.as<CommitNote>(), call, commit, !walk.without_people));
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
  fill_subject(message.note.edit(), text.time(), message.body ? std::move(subject) : std::nullopt);
  return message;
}

ServedText stored_form(std::string_view object, const Screen& screen) {
  const bool has_people = screen.grants().authors;
  if (has_people && screen.secrets().empty()) return screen.text(std::string(object)).value();
  const CommitText text(object);
  if (has_people && !screen.holds_secret(concat(text.headers(), text.message()))) {
    if (std::optional<ServedText> whole = screen.text(std::string(object)))
      return std::move(*whole);
  }
  std::string kept;
  for (const std::string_view line : split(text.headers(), '\n')) {
    const std::string_view key = line.substr(0, line.find(' '));
    if (key == "author" || key == "committer" || key == "tagger") {
      const bool is_served = has_people && !screen.holds_secret(line);
      append(kept,
             is_served
                 ? std::string(line)
                 : concat(key, " <>", line.substr(std::min(line.rfind('>'), line.size() - 1) + 1)),
             '\n');
    } else if (key == "tree" || key == "parent" || key == "object" || key == "type" ||
               key == "tag") {
      append(kept, line, '\n');
    }
  }
  const ServedMessage message = message_of(text, screen);
  const std::string_view body = message.body ? std::string_view(**message.body) : "";
  append(kept, '\n', message.body ? *screen.subject(text.subject())->text : "(withheld)",
         body.empty() ? "\n" : "\n\n", body);
  return screen.text(std::move(kept)).value_or("\n(withheld)\n");
}

}  // namespace fossick
