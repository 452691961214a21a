#pragma once

#include "api/call/page_budget.hpp"
#include "api/tools/recall/previews.hpp"

namespace fossick {

// An entry is paged as one run of units: the bytes of its texts, and the items of its lists.
struct EntryPosition {
  uint64_t unit = 0;
  uint64_t content_hash = 0;  // A journal may change between two pages.
};

// Puts as much of `entry` on `page` as `budget` has room for, and returns where the rest begins.
Answer<std::optional<EntryPosition>> add_entry_part(Served<HistoryPage>& page,
                                                    const Served<HistoryEntry>& entry,
                                                    EntryPosition from, const PageBudget& budget,
                                                    const Screen& screen);

}  // namespace fossick
