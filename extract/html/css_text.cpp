#include "extract/html/css_text.hpp"

#include <charconv>

#include "base/bytes.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// Takes one character, escape or string.
std::string_view take_css_token(std::string_view& css) {
  const char first = css.front();
  size_t size = first == '\\' ? 2 : 1;
  if (first == '"' || first == '\'') {
    while (size < css.size() && css[size] != first && css[size] != '\n')
      size += css[size] == '\\' ? 2 : 1;
    ++size;
  }
  const std::string_view token = css.substr(0, size);
  css.remove_prefix(token.size());
  return token;
}

// One of `min-width: 40em` and `width >= 40em`.
Truth feature_holds(std::string_view feature) {
  constexpr double kScreenWidth = 1280;
  constexpr double kScreenHeight = 800;
  std::string_view name = trim(take_css_until(feature, ":<>"));
  const bool is_minimum = skip_prefix(name, "min-") || feature.starts_with('>');
  const bool is_maximum = skip_prefix(name, "max-") || feature.starts_with('<');
  const std::string_view value = trim_start(feature, ":<>= ");
  if (name == "prefers-color-scheme") return truth_of(trim(value) == "light");
  const std::optional<double> bound = css_pixels(trim(value));
  if (!bound || is_minimum == is_maximum || !(name.ends_with("width") || name.ends_with("height")))
    return Truth::kMaybe;
  const double size = name.ends_with("width") ? kScreenWidth : kScreenHeight;
  return truth_of(is_minimum ? size >= *bound : size <= *bound);
}

Truth query_holds(std::string_view query) {
  const bool is_negated = skip_prefix(query, "not ");
  Truth all = Truth::kYes;
  for (std::string_view term : split_css(query, " ")) {
    if (term == "or") return Truth::kMaybe;
    if (term == "and" || term == "only") continue;
    all = std::min(all, term.starts_with('(') ? feature_holds(take_css_brackets(term, ')'))
                                              : truth_of(term == "all" || term == "screen"));
  }
  return is_negated ? !all : all;
}

}  // namespace

std::string plain_css(std::string_view css) {
  std::string plain;
  while (!css.empty()) {
    if (skip_prefix(css, "/*")) {
      css.remove_prefix(std::min(css.find("*/"), css.size()));
      skip_prefix(css, "*/");
    } else if (!skip_prefix(css, "<!--") && !skip_prefix(css, "-->")) {
      const std::string_view token = take_css_token(css);
      plain += is_space(token.front()) ? " " : token;
    }
  }
  return plain;
}

std::string_view take_css_until(std::string_view& css, std::string_view stops) {
  const std::string_view all = css;
  for (size_t depth = 0; !css.empty() && (depth > 0 || !stops.contains(css.front()));) {
    const char token = take_css_token(css).front();
    if (token == '(' || token == '[' || token == '{') ++depth;
    if ((token == ')' || token == ']' || token == '}') && depth > 0) --depth;
  }
  return all.substr(0, all.size() - css.size());
}

std::vector<std::string_view> split_css(std::string_view css, std::string_view stops) {
  std::vector<std::string_view> pieces;
  for (; !css.empty(); css.remove_prefix(css.empty() ? 0 : 1)) {
    if (const std::string_view piece = trim(take_css_until(css, stops)); !piece.empty())
      pieces.push_back(piece);
  }
  return pieces;
}

std::string_view take_css_brackets(std::string_view& css, char closing) {
  css.remove_prefix(1);
  const std::string_view inner = take_css_until(css, {&closing, 1});
  skip_prefix(css, {&closing, 1});
  return inner;
}

std::string take_css_name(std::string_view& css) {
  std::string name;
  while (!css.empty()) {
    const char c = css.front();
    const bool is_plain = is_letter(c) || is_digit(c) || c == '-' || c == '_' || (c & 0x80) != 0;
    if (!is_plain && (css.size() == 1 || !skip_prefix(css, "\\"))) break;
    const size_t digits = is_plain ? 0 : css.find_first_not_of("0123456789abcdefABCDEF");
    if (const auto hex = css.substr(0, std::min<size_t>(digits, 6)); hex.empty()) {
      name += static_cast<char>(take_byte(css));
    } else {
      append_utf8(name, parse_number<uint32_t>(hex, 16).value());
      css.remove_prefix(hex.size());
      skip_prefix(css, " ");
    }
  }
  return name;
}

std::optional<double> css_pixels(std::string_view value) {
  double number = 0;
  const auto [end, error] =
      std::from_chars(value.begin(), value.end(), number, std::chars_format::fixed);
  const std::string_view unit(end, value.end());
  if (error != std::errc() || (unit != "%" && !std::ranges::all_of(unit, is_letter)))
    return std::nullopt;
  if (unit.ends_with("em") || unit == "ex" || unit == "ch" || unit.starts_with('v') ||
      unit == "cm" || unit == "in")
    return 16 * number;
  return unit == "%" ? 0.16 * number : number;
}

Truth holds_on_screen(std::string_view queries) {
  const std::string lowered = lower_case(queries);
  Truth any = truth_of(trim(lowered).empty());
  for (const std::string_view query : split_css(lowered, ","))
    any = std::max(any, query_holds(query));
  return any;
}

}  // namespace fossick
