#pragma once

#include "frontends/cli/typed/typed_objects.hpp"

namespace fossick {

// The value of -L: START,END or :FUNCTION, and perhaps :PATH.
struct TypedLines {
  std::string range;
  std::string path;

  static TypedLines parse(std::string_view text);

  // Sets startLine and endLine, or function. Only a pattern makes it read the file. One is sought
  // from `anchor` on, which then moves past the range.
  Answer<> add_to(Invocation& run, const Place& file, Json& arguments, int64_t& anchor) const;
};

}  // namespace fossick
