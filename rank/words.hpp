#pragma once

#include <string_view>

#include "base/function_ref.hpp"

namespace fossick {

// Splits valid UTF-8 as BERT's uncased tokeniser does: into words in lower case without accents.
// Each mark of punctuation and each Chinese character is a word of its own.
void visit_words(std::string_view text,
                 FunctionRef<void(std::string_view word, bool is_punctuation)> visit);

}  // namespace fossick
