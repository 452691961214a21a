#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "diffcore/lines.hpp"
#include "diffcore/myers.hpp"

namespace fossick {

// Lines of the old file, and the lines of the new one that replace them. One side may be empty.
struct Edit {
  Range before;
  Range after;

  friend bool operator==(const Edit&, const Edit&) = default;
};

enum class Whitespace : uint8_t {
  kSignificant,
  kIgnored,        // git's -w.
  kAmountIgnored,  // -b: a run of it is one space, and nothing at a line's end.
  kIgnoredAtEnd,
};

// The edits that `git diff` finds, in order. Fails only if a limit in `effort` is reached.
Result<std::vector<Edit>> diff_lines(const Lines& before, const Lines& after, Whitespace whitespace,
                                     const DiffEffort& effort);

// The edits that git finds when it prints no context, as for blame. In that mode git first cuts off
// most of the files' common tail, which sometimes changes the result.
Result<std::vector<Edit>> diff_without_context(std::string_view before, std::string_view after,
                                               Whitespace whitespace, const DiffEffort& effort);

// The same, but indents have no say in where a change that fits in several places goes. That is the
// diff by which `git log -L` follows lines.
Result<std::vector<Edit>> diff_without_indents(std::string_view before, std::string_view after,
                                               const DiffEffort& effort);

}  // namespace fossick
