#pragma once

#include <string>
#include <vector>

#include "api/call/tool.hpp"

namespace fossick {

// The JSON Schema of a tool's arguments.
Json input_schema(const Tool& tool, const Grants& grants);

// That of a result that is wrapped.
Json wrapped_result_schema();

}  // namespace fossick
