#include "extract/word/word_styles.hpp"

#include <ranges>
#include <set>

namespace fossick {
namespace {

// They change only how letters look.
bool is_harmless_property(std::string_view name) {
  static const std::set<std::string_view> names(
      std::from_range,
      split("b bCs i iCs u caps smallCaps szCs lang noProof rStyle spacing w kern snapToGrid "
            "webHidden emboss imprint outline shadow effect bdr fitText rtl cs em oMath specVanish "
            "rPrChange ins del moveFrom moveTo ligatures numForm numSpacing cntxtAlts "
            "stylisticSets glow reflection textOutline scene3d props3d sty scr nor lit brk aln",
            ' '));
  return names.contains(name);
}

char script_if(bool is_raised, bool is_lowered) {
  return is_raised ? kRaised : is_lowered ? kLowered : '\0';
}

template <class T>
void override_with(std::optional<T>& property, const std::optional<T>& newer) {
  if (newer) property = newer;
}

}  // namespace

bool is_shading(XmlElement shading) {
  const std::string fill = lower_case(shading.attribute("fill").value_or("auto"));
  return shading && (value_of(shading) == "solid" || (fill != "auto" && fill != "ffffff"));
}

// Sizes and distances are in half points.
void RunFormat::apply(XmlElement properties) {
  constexpr int32_t kLeastShift = 4;
  constexpr int32_t kLeastSize = 4;
  for (const XmlElement property : properties) {
    const std::string_view name = property.name();
    if (name == "sz") {
      is_too_faint = number_of(property).value_or(kLeastSize) < kLeastSize;
    } else if (name == "rFonts") {
      const auto family =
          property.attribute("ascii").or_else([&] { return property.attribute("hAnsi"); });
      if (family || property.attribute("asciiTheme")) font = symbol_font_named(family.value_or(""));
    } else if (name == "color") {
      is_white = equal_ignoring_case(value_of(property), "ffffff");
    } else if (name == "vanish") {
      is_hidden = is_on(property);
    } else if (name == "strike" || name == "dstrike") {
      (name == "strike" ? is_struck : is_doubly_struck) = is_on(property);
    } else if (name == "vertAlign") {
      script = script_if(value_of(property) == "superscript", value_of(property) == "subscript");
    } else if (name == "position") {
      const int32_t distance = number_of(property).value_or(0);
      shift = script_if(distance >= kLeastShift, distance <= -kLeastShift);
    } else if (name == "shd" || name == "highlight") {
      is_shaded = name == "shd" ? is_shading(property) : value_of(property) != "none";
    } else if (name == "textFill") {
      if (property["noFill"] && !properties["textOutline"]["solidFill"]) is_too_faint = true;
    } else if (!is_harmless_property(name)) {
      has_unknown_property = true;
    }
  }
}

void RunFormat::add_style(const RunFormat& style) {
  if (style.is_hidden == true) is_hidden = is_hidden != true;
  if (style.is_struck == true) is_struck = is_struck != true;
  override_with(is_doubly_struck, style.is_doubly_struck);
  override_with(script, style.script);
  override_with(shift, style.shift);
  override_with(font, style.font);
  override_with(is_white, style.is_white);
  override_with(is_shaded, style.is_shaded);
  override_with(is_too_faint, style.is_too_faint);
  has_unknown_property |= style.has_unknown_property;
}

Marks RunFormat::marks() const {
  Marks marks;
  if (is_struck == true || is_doubly_struck == true) marks += kStruck;
  if (const char mark = script.value_or(0) != 0 ? *script : shift.value_or(0); mark != 0)
    marks += mark;
  return marks;
}

WordStyles::WordStyles(XmlElement styles) {
  defaults_.apply(styles["docDefaults"]["rPrDefault"]["rPr"]);
  for (const XmlElement style : styles) {
    const std::optional<std::string_view> id = style.attribute("styleId");
    if (!id) continue;
    by_id_[*id] = style;
    if (is_true(style.attribute("default").value_or("0")))
      default_ids_[style.attribute("type").value_or("paragraph")] = *id;
  }
}

const WordStyles::Style& WordStyles::find(std::string_view kind, std::string_view id) {
  constexpr size_t kMaxAncestors = 64;
  if (!by_id_.contains(id)) id = default_ids_[kind];
  const auto [entry, is_new] = resolved_.try_emplace(id, id);
  Style& resolved = entry->second;
  std::vector<XmlElement> chain;
  for (auto style = by_id_.find(id);
       is_new && style != by_id_.end() && chain.size() < kMaxAncestors;
       style = by_id_.find(value_of(style->second["basedOn"]))) {
    chain.push_back(style->second);
  }
  for (const XmlElement style : chain | std::views::reverse) {
    resolved.run.apply(style["rPr"]);
    const XmlElement paragraph = style["pPr"];
    if (paragraph["numPr"]["numId"]) resolved.list_id = paragraph["numPr"]["numId"];
    if (paragraph["numPr"]["ilvl"]) resolved.list_level = paragraph["numPr"]["ilvl"];
    if (paragraph["shd"]) resolved.is_shaded = is_shading(paragraph["shd"]);
    // Which cells a table's style shades is not worked out.
    resolved.is_shaded |= style["tblStylePr"] || is_shading(style["tcPr"]["shd"]) ||
                          is_shading(style["tblPr"]["shd"]);
  }
  return resolved;
}

}  // namespace fossick
