// git's C-style quoting of paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fossick {

// Quotes a path that holds a control character, `"` or `\`. With `only_ascii`, which is
// git's core.quotePath, every other byte is escaped too.
std::string c_quote(std::string_view path, bool only_ascii = false);

// Reads text that begins and ends with `"`. Returns nullopt if it is anything else.
std::optional<std::string> c_unquote(std::string_view quoted);

}  // namespace fossick
