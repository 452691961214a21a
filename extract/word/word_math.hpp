#pragma once

#include <optional>
#include <string>

#include "extract/word/xml_tree.hpp"

namespace fossick {

// An equation as one line, such as (3)/(4) or x^{2}. Nullopt if a part of it has no such form, or
// is formatted in a way that may change its meaning.
std::optional<std::string> equation_text(XmlElement equation);

}  // namespace fossick
