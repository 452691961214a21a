// One extractor for each format. extract.cpp lists them by extension.
#pragma once

#include "extract/extracted_text.hpp"

namespace fossick {

Status extract_json(std::string_view text, TextBuilder& out);
Status extract_yaml(std::string_view text, TextBuilder& out);
Status extract_toml(std::string_view text, TextBuilder& out);
Status extract_notebook(std::string_view text, TextBuilder& out);
Status extract_html(std::string_view text, TextBuilder& out);
Status extract_xhtml(std::string_view text, TextBuilder& out);
Status extract_docx(std::string_view bytes, TextBuilder& out);
Status extract_pdf(std::string_view bytes, TextBuilder& out);
Status extract_diff(std::string_view bytes, TextBuilder& out);

}  // namespace fossick
