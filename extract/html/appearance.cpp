#include "extract/html/appearance.hpp"

#include <cmath>
#include <map>

#include "base/object_id.hpp"

namespace fossick {
namespace {

// The winning value of each property, from the element's tag and attributes and from the sheets.
using Properties = std::map<std::string_view, std::string_view>;

bool has_word(std::string_view words, std::string_view word) {
  return std::ranges::contains(split_css(words, " "), word);
}

// Gives the usual spellings of one colour the same text. Empty for what may be no plain colour.
std::string plain_colour(std::string_view value) {
  if (value == "white" || value == "black") return value == "white" ? "#ffffff" : "#000000";
  std::string colour = lower_case(value);
  if (value.starts_with('#') && value.size() <= 5) {
    colour = "#";
    for (const char digit : value.substr(1)) append(colour, to_lower(digit), to_lower(digit));
  } else if (value.starts_with("rgb") || value.starts_with("hsl")) {
    const bool is_rgb = take_until(value, '(').starts_with("rgb");
    const std::vector<std::string_view> parts = split_css(value, " ,/)");
    if (parts.size() == 4 && css_pixels(parts[3]) == 0) return "transparent";
    if (!is_rgb || parts.size() != 3) return "";
    colour = "#";
    for (const std::string_view part : parts)
      colour +=
          to_hex(std::string(1, static_cast<char>(parse_number<uint8_t>(part).value_or(128))));
  }
  if (colour.starts_with('#') && colour.size() == 9 && colour.ends_with("00")) return "transparent";
  return colour.find_first_of("( ") == kNotFound ? colour : "";
}

std::optional<NumberStyle> number_style_in(std::string_view value) {
  using enum NumberStyle;
  for (const std::string_view word : split_css(value, " ")) {
    if (word == "none" || word == "disc" || word == "circle" || word == "square" ||
        word.find_first_of("(\"'") != kNotFound)
      return std::nullopt;
    if (word == "a" || word == "lower-alpha" || word == "lower-latin") return kLowerLetter;
    if (word == "A" || word == "upper-alpha" || word == "upper-latin") return kUpperLetter;
    if (word == "i" || word == "lower-roman") return kLowerRoman;
    if (word == "I" || word == "upper-roman") return kUpperRoman;
    if (word == "decimal-leading-zero") return kTwoDigits;
  }
  return kDecimal;
}

// What a browser's own sheet, and the attributes that came before CSS, say.
Properties default_properties(const PageElement& element) {
  const GumboTag tag = element.node.v.element.tag;
  const auto attribute = [&element](const char* name) { return attribute_of(element.node, name); };
  Properties properties;
  if (tag == GUMBO_TAG_SUP || tag == GUMBO_TAG_SUB)
    properties["vertical-align"] = tag == GUMBO_TAG_SUP ? "super" : "sub";
  if (tag == GUMBO_TAG_DEL || tag == GUMBO_TAG_S || tag == GUMBO_TAG_STRIKE)
    properties["text-decoration"] = "line-through";
  if (tag == GUMBO_TAG_PRE || tag == GUMBO_TAG_TEXTAREA || tag == GUMBO_TAG_XMP)
    properties["white-space"] = "pre";
  if (tag == GUMBO_TAG_LI) properties["display"] = "list-item";
  if (tag == GUMBO_TAG_OL || tag == GUMBO_TAG_UL || tag == GUMBO_TAG_MENU)
    properties["list-style"] = tag == GUMBO_TAG_OL ? "decimal" : "disc";
  if (tag == GUMBO_TAG_MARK) properties["background"] = "yellow";
  if (element.name == "dialog" && !attribute("open")) properties["display"] = "none";
  if (element.node.v.element.attributes.length == 0) return properties;

  if (attribute("popover")) properties["display"] = "none";
  if ((tag == GUMBO_TAG_OL || tag == GUMBO_TAG_LI) && attribute("type"))
    properties["list-style"] = *attribute("type");
  if (tag == GUMBO_TAG_FONT && attribute("face")) properties["font-family"] = *attribute("face");
  if (const auto colour = attribute(tag == GUMBO_TAG_BODY ? "text" : "color"))
    properties["color"] = *colour;
  if (attribute("bgcolor")) properties["background"] = *attribute("bgcolor");
  if (attribute("background")) properties["background"] = "url()";
  return properties;
}

// Longhands that matter as their shorthand does.
std::string_view main_property(std::string_view name) {
  if (name == "background-color") return "background";
  if (name == "text-decoration-line") return "text-decoration";
  if (name == "list-style-type") return "list-style";
  return name;
}

bool is_removed_by(std::string_view name, std::string_view value) {
  constexpr double kFarAway = -999;
  if (name == "display") return value == "none";
  if (name == "content-visibility") return value == "hidden";
  if (name == "opacity" || name == "scale" || name == "zoom") return css_pixels(value) == 0;
  if (name == "transform")
    return value.contains("scale(0)") || value.contains("scalex(0)") ||
           value.contains("scaley(0)") || value.contains("(-999");
  if (name == "clip-path")
    return value == "inset(50%)" || value == "inset(100%)" || value == "circle(0)";
  if (name == "clip")
    return skip_prefix(value, "rect(") &&
           std::ranges::all_of(split_css(value, " ,)"),
                               [](auto edge) { return css_pixels(edge).value_or(2) <= 1; });
  const bool moves = name == "left" || name == "top" || name == "right" || name == "text-indent" ||
                     name == "margin-left" || name == "margin-top";
  return moves && css_pixels(value).value_or(0) <= kFarAway;
}

// True if its box has no area, and cuts off what does not fit.
bool is_collapsed(const Properties& properties) {
  const auto any_of = [&](std::string_view part, const auto& holds) {
    return std::ranges::any_of(properties, [&](const auto& each) {
      return each.first.contains(part) && holds(each.first, each.second);
    });
  };
  const auto is_none = [](std::string_view name, std::string_view value) {
    return !name.starts_with("min-") &&
           css_pixels(value).value_or(2) <= (value.ends_with('%') ? 0 : 1);
  };
  return any_of(
             "overflow",
             [](auto, std::string_view value) { return value == "hidden" || value == "clip"; }) &&
         (any_of("height", is_none) || any_of("width", is_none));
}

void apply_font(Appearance& look, std::string_view name, std::string_view value) {
  constexpr double kSmallestLegible = 1.5;
  if (name != "font-family") {
    for (std::string_view word : split_css(value, " ")) {
      const std::optional<double> size = css_pixels(word = take_until(word, '/'));
      const bool is_relative =
          word.ends_with('%') || (word.ends_with("em") && !word.ends_with("rem"));
      if (size) look.is_tiny = *size < kSmallestLegible || (look.is_tiny && is_relative);
    }
  }
  if (name == "font-size") return;
  std::string_view family = trim_end(take_until(value, ','), "\"' ");
  if (name == "font") family.remove_prefix(family.find_last_of("\"' ") + 1);
  look.font = symbol_font_named(trim_start(family, "\"' "));
}

void apply_property(Appearance& look, std::string_view name, std::string_view value,
                    bool is_inline) {
  look.is_removed |= is_removed_by(name, value);
  if (value == "inherit" || value == "unset" || value == "currentcolor") return;
  if (name == "display") {
    look.takes_no_room = value == "none";
    look.is_list_item = value.contains("list-item");
    look.parts_children = value.contains("flex") || value.contains("grid");
    look.stands_apart |= value != "inline" && value != "contents";
  } else if (name == "visibility") {
    look.is_invisible = value == "hidden" || value == "collapse";
  } else if (name == "color") {
    look.colour = plain_colour(value).empty() ? "unknown" : plain_colour(value);
  } else if (name == "background" || name == "background-image") {
    if (value != "none" && plain_colour(value) != "transparent")
      look.background = plain_colour(value);
  } else if (name.starts_with("font")) {
    apply_font(look, name, value);
  } else if (name == "white-space") {
    look.keeps_spaces = value.starts_with("pre") || value == "break-spaces";
  } else if (name == "list-style") {
    if (value != "inside" && value != "outside") look.numbering = number_style_in(value);
  } else if (name == "text-decoration") {
    if (has_word(value, "line-through") && !look.marks.contains(kStruck)) look.marks += kStruck;
  } else if (name == "vertical-align" && is_inline) {
    const double shift = value == "super" ? 4 : value == "sub" ? -4 : css_pixels(value).value_or(0);
    if (std::abs(shift) >= 3) look.marks += shift > 0 ? kRaised : kLowered;
    look.stands_apart |= std::abs(shift) < 3 && value != "baseline";
  } else {
    look.stands_apart |= css_pixels(value) != 0 && value != "none";
  }
}

bool is_wording(std::string_view content) {
  for (std::string_view part : split_css(content, " ")) {
    const bool is_string = part.starts_with('"') || part.starts_with('\'');
    if (!is_string ? part.contains('(')
                   : !part.contains('\\') && std::ranges::any_of(part, [](char c) {
                       return is_letter(c) || is_digit(c);
                     }))
      return true;
  }
  return false;
}

}  // namespace

bool Appearance::depends_on(const Declaration& declaration) {
  constexpr auto kHarmless = std::to_array<std::string_view>({"--",
                                                              "mso-",
                                                              "-webkit-",
                                                              "-moz-",
                                                              "-ms-",
                                                              "font-",
                                                              "text-",
                                                              "background-",
                                                              "list-style-",
                                                              "line-",
                                                              "letter-",
                                                              "word-",
                                                              "overflow-wrap",
                                                              "border",
                                                              "outline",
                                                              "box-",
                                                              "cursor",
                                                              "transition",
                                                              "animation",
                                                              "user-select",
                                                              "pointer-events",
                                                              "z-index",
                                                              "hyphens",
                                                              "tab-size",
                                                              "orphans",
                                                              "widows",
                                                              "page-break",
                                                              "break-",
                                                              "scroll"});
  const std::string_view name = main_property(declaration.property);
  return name == "font-size" || name == "font-family" || name == "text-decoration" ||
         name == "text-indent" || name == "background-image" ||
         std::ranges::none_of(kHarmless,
                              [name](std::string_view start) { return name.starts_with(start); });
}

Result<Appearance> Appearance::of(const PageElement& element, const Appearance& parent,
                                  StyleSheets& sheets) {
  Appearance look{parent.marks,   parent.font,   parent.keeps_spaces, parent.is_invisible,
                  parent.is_tiny, parent.colour, parent.background,   parent.numbering};
  look.stands_apart = parent.parts_children;
  Properties properties = default_properties(element);
  for (const auto [declaration, pseudo_element, is_sure] : TRY(sheets.declarations_for(element))) {
    const std::string_view name = main_property(declaration->property);
    const std::string_view value = declaration->value;
    if (!pseudo_element.empty()) {
      look.generates_words |= name == "content" && is_wording(value);
      look.stands_apart |= name == "content";
    } else if (is_sure || is_removed_by(name, value) || value == "hidden" ||
               value == "line-through") {
      properties[name] = value;  // A rule that may apply can hide, but never show.
    }
  }
  // A sheet may move a superscript by other means, and it is still one.
  if (const GumboTag tag = element.node.v.element.tag;
      (tag == GUMBO_TAG_SUP || tag == GUMBO_TAG_SUB) && properties.contains("position")) {
    properties["vertical-align"] = tag == GUMBO_TAG_SUP ? "super" : "sub";
  }
  for (const auto& [name, value] : properties)
    apply_property(look, name, value, !is_block(element.node.v.element.tag));
  look.takes_no_room |= attribute_of(element.node, "hidden").has_value();
  look.is_removed |= look.takes_no_room || (properties.size() > 1 && is_collapsed(properties));
  return look;
}

}  // namespace fossick
