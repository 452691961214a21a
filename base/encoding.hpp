#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace fossick {

inline constexpr std::string_view kUtf8Mark = "\xef\xbb\xbf";

inline bool has_utf16_mark(std::string_view bytes) {
  return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
}

// A saved file's text, without a byte-order mark and with LF line ends. It points into `bytes` or
// into `storage`, and need not be valid UTF-8.
Result<std::string_view> as_plain_text(std::string_view bytes, std::string& storage);

// Converts `text` from the named encoding. Returns nullopt if the name is unknown or UTF-8 itself,
// or if any byte is invalid.
std::optional<std::string> convert_to_utf8(std::string_view text, std::string_view encoding);

}  // namespace fossick
