// Commits as the tools serve them.
#pragma once

#include <optional>
#include <string>

#include "api/call/call.hpp"
#include "fossick/reply.hpp"
#include "fossick/tools/walk.hpp"

namespace fossick {

// `line` is a header's value. Absent unless authors are granted, or if it holds a secret.
Result<std::optional<Served<Person>>> person_of(ScopedCommits& commits, ObjectReader& reader,
                                                const Screen& screen, std::string_view line);

Status fill_note(ServedRef<CommitNote> note, Call& call, const Commit& commit,
                 bool with_author = true);
Status fill_info(ServedRef<CommitInfo> info, Call& call, const Commit& commit,
                 const WalkOptions& walk = {});

// A whole message, without the lines and addresses that name people.
struct ServedMessage {
  Served<CommitNote> note;
  std::optional<ServedText> body;  // Absent, like the subject, if the message holds a secret.
  bool redacted = false;
};

ServedMessage message_of(const CommitText& text, const Screen& screen);

// A commit or a tag as it is stored. A message with a secret is replaced. Without authors, the
// people's names and all unusual headers are left out, and the message is redacted.
ServedText stored_form(std::string_view object, const Screen& screen);

}  // namespace fossick
