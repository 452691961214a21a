#pragma once

#include "extract/html/html_tree.hpp"

namespace fossick {

// A <math> element as one line, such as (3)/(4) or x^{2}. Nullopt if a part of it has no such form.
std::optional<std::string> mathml_text(const HtmlTree& tree, const GumboNode& math);

}  // namespace fossick
