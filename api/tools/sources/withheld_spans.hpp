#pragma once

#include <span>
#include <string>
#include <vector>

#include "extract/extracted_text.hpp"

namespace fossick {

// Marks every span of each unit that holds some of a secret, in its text or its pointer. A secret
// is found however extraction or the format has wrapped, indented or signed its lines.
std::vector<bool> find_withheld_spans(const ExtractedText& extracted,
                                      std::span<const std::string> secrets);

}  // namespace fossick
