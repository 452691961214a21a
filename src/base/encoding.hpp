#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fossick {

// Converts `text` from the named encoding. Returns nullopt if the name is unknown or UTF-8 itself,
// or if any byte is invalid.
std::optional<std::string> convert_to_utf8(std::string_view text, std::string_view encoding);

}  // namespace fossick
