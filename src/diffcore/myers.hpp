// The second stage of a line diff: Myers' search in linear space ("An O(ND) Difference Algorithm
// and Its Variations", 1986), with the two rules by which git gives up on a shortest script.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/deadline.hpp"

namespace fossick {

// For each element of two sequences: 1 if the script deletes or inserts it.
struct ChangeFlags {
  std::vector<uint8_t> before;
  std::vector<uint8_t> after;
};

// Fails only if interrupted.
Result<ChangeFlags> myers_diff(std::span<const uint32_t> before, std::span<const uint32_t> after,
                               const Deadline& deadline);

}  // namespace fossick
