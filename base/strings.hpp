// Small helpers over byte strings. "Space" is git's: space, tab, CR and LF, in every locale.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fossick {

inline constexpr std::string_view kSpaces = " \t\r\n";
inline constexpr size_t kNotFound = std::string_view::npos;

inline void append(std::string& out, std::string_view text) { out += text; }
inline void append(std::string& out, char c) { out += c; }

template <std::integral Number>
void append(std::string& out, Number number) {
  std::array<char, 24> digits{};
  out.append(digits.data(),
             static_cast<size_t>(std::to_chars(digits.begin(), digits.end(), +number).ptr -
                                 digits.data()));
}

template <class First, class Second, class... Rest>
void append(std::string& out, const First& first, const Second& second, const Rest&... rest) {
  append(out, first);
  append(out, second, rest...);
}

// Joins strings, characters and integers.
template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  append(out, parts...);
  return out;
}

// Such as "1 file" or "2 files".
inline std::string counted(size_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

template <class Strings>
std::string join(const Strings& strings, std::string_view separator) {
  std::string out;
  std::string_view lead;
  for (const auto& string : strings) {
    append(out, lead, string);
    lead = separator;
  }
  return out;
}

constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }
constexpr bool is_ascii(char c) { return (c & 0x80) == 0; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

inline std::string lower_case(std::string_view text) {
  std::string out(text);
  std::ranges::transform(out, out.begin(), to_lower);
  return out;
}

inline bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

inline std::string_view trim_start(std::string_view text, std::string_view bytes = kSpaces) {
  return text.substr(std::min(text.find_first_not_of(bytes), text.size()));
}

inline std::string_view trim_end(std::string_view text, std::string_view bytes = kSpaces) {
  return text.substr(0, text.find_last_not_of(bytes) + 1);
}

inline std::string_view trim(std::string_view text) { return trim_start(trim_end(text)); }

// Removes `prefix` from `text` if it is there.
inline bool skip_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool skip_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

// Returns the text before the first `separator`, or all of it, and advances `text` past both.
inline std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

inline std::string_view take_line(std::string_view& text) { return take_until(text, '\n'); }

// As take_line(), but the line keeps its LF.
inline std::string_view take_whole_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
  text.remove_prefix(line.size());
  return line;
}

// The number, from 1, of the line that holds the byte at `offset`.
inline size_t line_number_at(std::string_view text, size_t offset) {
  return static_cast<size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

// An empty last field is dropped.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  while (!text.empty()) fields.push_back(take_until(text, separator));
  return fields;
}

// The last segment of a slash-separated path.
inline std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// All before that segment, with its slash.
inline std::string_view folder_part(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

// Parses all of `text` as one number that fits the type.
template <std::integral Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  if (error != std::errc() || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace fossick
