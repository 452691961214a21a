#pragma once

#include "diffcore/patch.hpp"

namespace fossick {

inline constexpr size_t kMaxCombinedParents = 64;

// A file's section of `git diff --cc --full-index`: how it differs from several older versions at
// once. It leaves out each place where the result just takes one of two versions. If that leaves
// nothing it is empty, unless the result `is_uncommitted`, whose id is then written as zeros.
Result<std::string> format_combined_patch(std::span<const FileVersion> parents,
                                          const FileVersion& result, bool is_uncommitted,
                                          const PatchOptions& options, const DiffEffort& effort);

}  // namespace fossick
