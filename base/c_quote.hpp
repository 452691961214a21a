// git's C-style quoting of paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fossick {

// Quotes a path that holds a control character, `"` or `\`. Bytes beyond ASCII stay as they are.
std::string c_quote(std::string_view path);

// Reads text that begins and ends with `"`. Returns nullopt if it is anything else.
std::optional<std::string> c_unquote(std::string_view quoted);

}  // namespace fossick
