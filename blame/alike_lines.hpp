#pragma once

#include "base/deadline.hpp"
#include "blame/runs.hpp"

namespace fossick {

// Removes from `runs`, which lie within `edits`, the lines that resemble one of `before`, and
// returns them with `source` naming that one. This is how `git blame --ignore-rev` looks through a
// commit. A failure leaves `runs` as they were.
Result<std::vector<LineRun>> take_alike(std::vector<LineRun>& runs, const Lines& before,
                                        const Lines& after, std::span<const Edit> edits,
                                        const Deadline& deadline);

}  // namespace fossick
