#pragma once

#include "api/call/call.hpp"
#include "fossick/tools/blame.hpp"

namespace fossick {

// The commits that an admitted blame looks through: those that it names, and those in its file.
Answer<HashSet<ObjectId>> ignored_commits(Call& call, const BlameRequest& request);

Answer<std::vector<ObjectId>> parse_ignored_commits(std::string_view text,
                                                    std::string_view quoted_name, HashKind hash);

}  // namespace fossick
