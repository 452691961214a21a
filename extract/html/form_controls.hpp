#pragma once

#include "extract/html/html_tree.hpp"

namespace fossick {

// What an <input> or a <select> shows: its value, its chosen options, or a box. Nullopt for a
// control that shows something else, such as a slider or a password's dots.
std::optional<std::string> control_text(const HtmlTree& tree, const GumboNode& control);

}  // namespace fossick
