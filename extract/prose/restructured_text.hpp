#pragma once

#include <string>
#include <string_view>

namespace fossick {

// Rewrites a page's prose as Markdown, each line in its place. Headings, comments, literal blocks
// and directives that hold no prose become empty lines.
std::string restructured_text_as_markdown(std::string_view page);

}  // namespace fossick
