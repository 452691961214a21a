#pragma once

#include <span>

#include "extract/pdf/page_layout.hpp"

namespace fossick {

// Draws the page with and without its doubtful runs. A run whose absence changes no pixel is
// hidden, be it by a layer, its colour, or what lies over it. Covers that hide nothing are dropped.
Status hide_undrawn_runs(const Pdfium& api, Pdfium::Handle page, const Box& page_box,
                         std::span<TextRun> runs, const Deadline& deadline);

}  // namespace fossick
