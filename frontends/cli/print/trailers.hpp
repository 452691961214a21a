#pragma once

#include <string>

#include "base/result.hpp"

namespace fossick {

// The trailers of a message, as git's %(trailers:OPTIONS) gives them.
Result<std::string> format_trailers(std::string_view message, std::string_view options);

// Replaces %n, %% and %xNN.
std::string with_literals(std::string_view text);

}  // namespace fossick
