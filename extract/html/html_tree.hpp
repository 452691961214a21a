#pragma once

#include <gumbo.h>

#include <memory_resource>
#include <string_view>

#include "base/deadline.hpp"

namespace fossick {

// Parses HTML as a browser does, within bounds on time and memory. The tree lives in `memory`.
Result<const GumboNode*> parse_html(std::string_view text, std::pmr::memory_resource& memory,
                                    const Deadline& deadline);

}  // namespace fossick
