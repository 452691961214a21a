#include "frontends/cli/print/trailers.hpp"

#include <map>

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

// Empty if the line is no trailer.
std::string_view trailer_key(std::string_view line) {
  const std::string_view key = trim_end(line.substr(0, line.find(':')), " \t");
  const bool is_word =
      std::ranges::all_of(key, [](char c) { return is_letter(c) || is_digit(c) || c == '-'; });
  return is_word && line.contains(':') ? key : "";
}

// The items of the last paragraph, each with its indented further lines. There are none unless all
// are trailers, or a quarter are and git wrote one of them.
std::vector<std::string_view> trailer_block(std::string_view message) {
  message = trim_end(message);
  const size_t gap = message.rfind("\n\n");
  std::vector<std::string_view> items;
  for (const std::string_view line : split(gap == kNotFound ? "" : message.substr(gap + 2), '\n')) {
    if (!items.empty() && !trailer_key(items.back()).empty() && trim_start(line) != line) {
      items.back() = {items.back().begin(), line.end()};
    } else {
      items.push_back(line);
    }
  }
  const auto is_gits = [](std::string_view item) {
    return item.starts_with("Signed-off-by: ") || item.starts_with("(cherry picked from commit ");
  };
  const auto trailers = static_cast<size_t>(std::ranges::count_if(
      items, [&](std::string_view item) { return is_gits(item) || !trailer_key(item).empty(); }));
  if (trailers < items.size() &&
      (4 * trailers < items.size() || std::ranges::none_of(items, is_gits)))
    items.clear();
  return items;
}

}  // namespace

Result<std::string> format_trailers(std::string_view message, std::string_view options) {
  std::vector<std::string> keys;
  std::map<std::string_view, std::string> given;
  for (std::string_view value : split(options, ',')) {
    const std::string_view name = take_until(value, '=');
    if (!std::string_view(" key only unfold keyonly valueonly separator key_value_separator ")
             .contains(concat(' ', name, ' ')))
      return invalid("unknown option '", name, "' of %(trailers)");
    if (name == "key") keys.push_back(lower_case(trim_end(value, ":")));
    given[name] = with_literals(value);
  }
  const auto is_on = [&given](std::string_view name) {
    return given.contains(name) && given[name] != "false" && given[name] != "no" &&
           given[name] != "off";
  };
  const bool is_only = given.contains("only") ? is_on("only") : !keys.empty();

  std::vector<std::string> shown;
  for (const std::string_view item : trailer_block(message)) {
    const std::string_view key = trailer_key(item);
    if (key.empty() ? is_only : !keys.empty() && !std::ranges::contains(keys, lower_case(key)))
      continue;
    if (key.empty() || options.empty()) {
      shown.emplace_back(item);
      continue;
    }
    std::vector<std::string_view> lines = split(trim(item.substr(item.find(':') + 1)), '\n');
    if (is_on("unfold")) std::ranges::transform(lines, lines.begin(), trim);
    const std::string value = join(lines, is_on("unfold") ? " " : "\n");
    const std::string between =
        given.contains("key_value_separator") ? given["key_value_separator"] : ": ";
    shown.push_back(is_on("valueonly") ? value
                                       : concat(key, is_on("keyonly") ? "" : between + value));
  }
  return given.contains("separator") ? join(shown, given["separator"])
                                     : join(shown, "\n") + (shown.empty() ? "" : "\n");
}

std::string with_literals(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto byte = text.starts_with("%x") && text.size() >= 4
                          ? parse_number<uint8_t>(text.substr(2, 2), 16)
                          : std::nullopt;
    if (byte) {
      out += static_cast<char>(*byte);
      text.remove_prefix(4);
    } else if (skip_prefix(text, "%n")) {
      out += '\n';
    } else {
      text.remove_prefix(text.starts_with("%%") ? 1 : 0);
      out += static_cast<char>(take_byte(text));
    }
  }
  return out;
}

}  // namespace fossick
