#pragma once

#include <string>
#include <vector>

#include "api/call/tool.hpp"

namespace fossick {

using Tools = std::vector<const Tool*>;

// The first five are granted together, or none of these is.
Tools history_tools();

// Those of `tools` that a ceiling grants. Fails with kInvalid on a name that is no tool's.
Result<Tools> granted_tools(Tools tools, const std::optional<std::vector<std::string>>& ceiling);

// The JSON Schema of a tool's arguments.
Json input_schema(const Tool& tool);

// That of a result that is wrapped.
Json wrapped_result_schema();

}  // namespace fossick
