#pragma once

#include "extract/extracted_text.hpp"
#include "extract/pdf/page_layout.hpp"

namespace fossick {

// The text of a page that a reader sees, with raised, lowered and struck-out text marked.
Result<std::string> visible_text(const Pdfium& api, Pdfium::Handle page, const PageLayout& layout,
                                 TextBuilder& out);

}  // namespace fossick
