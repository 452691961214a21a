#pragma once

#include "api/call/tool.hpp"

namespace fossick {

// The tools of this build, in the order in which they are listed.
Tools all_tools();

// Those that a host's list of names grants, or all without a list. Fails with kInvalid on a name
// that is no tool's.
Result<Tools> granted_tools(const std::optional<std::vector<std::string>>& ceiling);

}  // namespace fossick
