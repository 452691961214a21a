#include "base/c_quote.hpp"

#include <cstdint>

#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr std::string_view kEscaped = "\a\b\t\n\v\f\r\"\\";
constexpr std::string_view kEscapeLetters = "abtnvfr\"\\";

}  // namespace

std::string c_quote(std::string_view path, bool only_ascii) {
  const auto needs_escape = [only_ascii](char c) {
    return static_cast<uint8_t>(c) < 0x20 || c == 0x7f || c == '"' || c == '\\' ||
           (only_ascii && !is_ascii(c));
  };
  if (std::ranges::none_of(path, needs_escape)) return std::string(path);
  std::string out = "\"";
  for (const char c : path) {
    if (!needs_escape(c)) {
      out += c;
    } else if (const size_t escape = kEscaped.find(c); escape != kNotFound) {
      append(out, '\\', kEscapeLetters[escape]);
    } else {
      append(out, '\\', c >> 6 & 3, c >> 3 & 7, c & 7);
    }
  }
  return out + '"';
}

std::optional<std::string> c_unquote(std::string_view quoted) {
  if (!skip_prefix(quoted, "\"")) return std::nullopt;
  std::string out;
  while (quoted.size() > 1 && quoted.front() != '"') {
    if (!skip_prefix(quoted, "\\")) {
      out += quoted.front();
      quoted.remove_prefix(1);
    } else if (const size_t escape = kEscapeLetters.find(quoted.front()); escape != kNotFound) {
      out += kEscaped[escape];
      quoted.remove_prefix(1);
    } else {
      const std::optional<uint8_t> byte = parse_number<uint8_t>(quoted.substr(0, 3), 8);
      if (!byte || quoted.size() < 3) return std::nullopt;
      out += static_cast<char>(*byte);
      quoted.remove_prefix(3);
    }
  }
  if (quoted != "\"") return std::nullopt;
  return out;
}

}  // namespace fossick
