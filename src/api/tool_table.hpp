#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/tool.hpp"

namespace fossick {

// Every tool. The first five are granted together or not at all.
std::span<const Tool* const> all_tools();

// The tools that a ceiling grants. Fails with kInvalid on a name that is no tool's.
Result<std::vector<const Tool*>> granted_tools(
    const std::optional<std::vector<std::string>>& ceiling);

// The JSON Schema of a tool's arguments.
Json input_schema(const Tool& tool);

}  // namespace fossick
