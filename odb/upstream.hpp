#pragma once

#include "odb/config.hpp"

namespace fossick {

// The full name of the ref that a local branch follows, or "" if it follows none.
std::string upstream_of(const Config& config, std::string_view branch);

}  // namespace fossick
