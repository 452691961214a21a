#include "frontends/cli/print/styled_text.hpp"

#include <span>

#include "base/strings.hpp"

namespace fossick {

void StyledText::add(std::string_view more, std::string_view style) {
  set_style(style);
  text += more;
  set_style(style::kPlain);
}

void StyledText::replace_end(size_t start, std::string_view with) {
  text.replace(start, kNotFound, with);
  for (auto& [place, style] : styles_) {
    if (place > start) place = text.size();
  }
}

void StyledText::print(TextOutput& output) const {
  size_t start = 0;
  std::string_view current;
  for (const auto& [place, style] :
       output.has_colour() ? styles_ : std::span<const std::pair<size_t, std::string>>()) {
    output.print(std::string_view(text).substr(start, place - start), current);
    start = place;
    current = style;
  }
  output.print(std::string_view(text).substr(start), current);
}

Result<std::string> parse_colour(std::string_view words) {
  static const std::vector<std::string_view> colours =
      split("black red green yellow blue magenta cyan white - default", ' ');
  static const std::vector<std::string_view> effects =
      split("- bold dim italic ul blink - reverse - strike", ' ');
  std::vector<std::string> codes;
  std::vector<std::string> colour_codes;
  int base = 30;  // The second colour is the background's.
  const std::string lower = lower_case(words);
  for (std::string_view word : split(lower, ' ')) {
    if (const auto effect = std::ranges::find(effects, word); effect != effects.end()) {
      codes.push_back(concat(effect - effects.begin()));
      continue;
    }
    if (word.empty() || word == "reset" || (word.starts_with("no") && word != "normal")) continue;
    const int first = base + (skip_prefix(word, "bright") ? 60 : 0);
    const auto rgb = word.size() == 7 && word.starts_with('#')
                         ? parse_number<uint32_t>(word.substr(1), 16)
                         : std::nullopt;
    if (const auto colour = std::ranges::find(colours, word); colour != colours.end()) {
      colour_codes.push_back(concat(first + (colour - colours.begin())));
    } else if (const auto number = parse_number<uint8_t>(word)) {
      colour_codes.push_back(concat(base + 8, ";5;", *number));
    } else if (rgb) {
      colour_codes.push_back(
          concat(base + 8, ";2;", *rgb >> 16, ';', *rgb >> 8 & 0xff, ';', *rgb & 0xff));
    } else if (word != "normal") {
      return invalid("unknown colour '", word, "'");
    }
    base = 40;
  }
  codes.append_range(colour_codes);
  return join(codes, ";");
}

}  // namespace fossick
