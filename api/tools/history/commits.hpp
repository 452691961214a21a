// Commits as the tools serve them.
#pragma once

#include <optional>
#include <string>

#include "api/call/call.hpp"
#include "fossick/reply.hpp"

namespace fossick {

Served<CommitNote> note_of(CommitSummary summary, const Screen& screen);

Status fill_info(ServedRef<CommitInfo> info, Call& call, const Commit& commit);

// A whole message, without the lines and addresses that name people.
struct ServedMessage {
  Served<CommitNote> note;
  std::optional<ServedText> body;  // Absent, like the subject, if the message holds a secret.
  bool redacted = false;
};

ServedMessage message_of(const CommitText& text, const Screen& screen);

// The commits that a request walks. `range` holds full ids.
struct WalkRequest {
  CommitRange range;
  std::vector<std::string> paths;
  bool first_parent = false;

  Result<std::unique_ptr<CommitWalk>> open(Call& call, CommitInspector inspector = {}) const;
  // Begins the citation of a page of that walk.
  Citation cite(const Screen& screen) const;
};

}  // namespace fossick
