#pragma once

#include "api/call/call.hpp"
#include "fossick/tools/status.hpp"

namespace fossick {

// Fills all of a status but its entries: the branch, its upstream, and what git is in the middle
// of.
Status fill_branch_state(Call& call, ServedRef<StatusPage> page);

}  // namespace fossick
