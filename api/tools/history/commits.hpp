// Commits as the tools serve them.
#pragma once

#include <optional>
#include <string>

#include "api/call/tool.hpp"

namespace fossick {

CommitNote note_of(CommitSummary summary, const Screen& screen);

Result<CommitInfo> info_of(Call& call, const Commit& commit);

// A whole message, without the lines and addresses that name people.
struct ServedMessage {
  CommitNote note;
  std::optional<std::string> body;  // Absent, like the subject, if the message holds a secret.
  bool redacted = false;
};

ServedMessage message_of(const CommitText& text, const Screen& screen);

// Starts the walk of a request's `range` and `firstParent`, simplified by `paths`.
Result<std::unique_ptr<CommitWalk>> open_walk(Call& call, const Request& request,
                                              std::span<const std::string> paths,
                                              CommitInspector inspector = {});

// Begins the citation of a page of that walk.
Citation cite_walk(const Request& request, std::span<const std::string> paths,
                   const Screen& screen);

}  // namespace fossick
