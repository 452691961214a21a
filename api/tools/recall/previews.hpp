#pragma once

#include "fossick/pages.hpp"

namespace fossick {

// Shortens the entries of a listing to previews. While the page's JSON passes `max_bytes`, the
// previews shrink, and then the last entries leave. `offset` is that of the first entry.
void fit_listing(HistoryPage& page, size_t max_bytes, size_t offset);

// Shortens a page's one entry no more than `max_bytes` demands.
void fit_whole_entry(HistoryPage& page, size_t max_bytes);

}  // namespace fossick
