#pragma once

#include "base/function_ref.hpp"
#include "extract/extracted_text.hpp"

namespace fossick {

// A value that holds no other: a decoded string, or else the JSON as it is written.
struct JsonLeaf {
  std::string_view pointer;
  std::string_view text;
  bool is_string = false;
};

// Visits the leaves in order. Comments and trailing commas are accepted, since configuration files
// have them, and so are the NaN and Infinity that Python writes. Returns whether there were
// comments.
Result<bool> visit_json(std::string_view text, FunctionRef<Status(const JsonLeaf&)> visit);

}  // namespace fossick
