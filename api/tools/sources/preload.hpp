#pragma once

#include <vector>

#include "api/tools/sources/read_budget.hpp"

namespace fossick {

// Chooses the unread spans that the step can afford, in order, and reads none. The budget is shared
// equally, smallest source first, so that what one does not need passes to the larger ones.
// Fails if a source would stay wholly unread.
Answer<std::vector<SpanRef>> plan_preload(ReadBudget& budget);

}  // namespace fossick
