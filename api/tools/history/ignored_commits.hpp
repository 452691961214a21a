#pragma once

#include "api/call/call.hpp"
#include "fossick/tools/blame.hpp"

namespace fossick {

// The commits that an admitted blame looks through: those that it names, and those in its file.
Answer<HashSet<ObjectId>> ignored_commits(Call& call, const BlameRequest& request);

}  // namespace fossick
