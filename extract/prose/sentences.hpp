#pragma once

#include <optional>

#include "base/deadline.hpp"
#include "extract/prose/sentence_splitter.hpp"

namespace fossick {

enum class Markup : uint8_t { kMarkdown, kMdx, kRestructuredText, kHtml, kPlain };

// Absent for a file that is no page of documentation.
std::optional<Markup> markup_of(std::string_view path);

// The sentences of a page, outside its front matter, headings and code blocks.
Result<std::vector<Sentence>> sentences_of(std::string_view page, Markup markup,
                                           const Deadline& deadline);

}  // namespace fossick
