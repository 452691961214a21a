#pragma once

#include "diffcore/lines.hpp"

namespace fossick {

struct Definition {
  Range lines;  // From that of its name to its last.
  // False if its brackets and its indents disagree about where it ends.
  bool is_sure = true;
  bool is_type = false;
};

// The functions and methods of that name in a source file, or else its types. `Outer.name` and
// `Outer::name` find only those that lie within, or are declared for, `Outer`.
std::vector<Definition> find_definitions(std::string_view path, const Lines& lines,
                                         std::string_view name);

}  // namespace fossick
