#pragma once

#include "api/session/session.hpp"

namespace fossick {

struct IndexingRun {
  GitEnvironment environment;
  Deadline deadline;
  bool verifies = false;  // See IndexFolder::Update.
};

// Adds the session's scope to the history index, and every branch and tag unless it is sealed.
// Returns the number of new commits. It has a repository and threads of its own, so it holds up no
// call. The folder must exist.
Result<size_t> update_index(Session& session, const IndexingRun& run,
                            FunctionRef<void(IndexFolder::Progress)> report);

// Keeps a session's index up to date until the process ends, in the time that nothing else wants.
[[noreturn]] void keep_index_current(Session& session, const GitEnvironment& environment);

}  // namespace fossick
