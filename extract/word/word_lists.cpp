#include "extract/word/word_lists.hpp"

#include "base/utf8.hpp"
#include "extract/list_number.hpp"
#include "extract/word/word_styles.hpp"

namespace fossick {
namespace {

// Numbers in words or in other scripts are served as digits.
NumberStyle number_style_of(std::string_view format) {
  if (format == "decimalZero") return NumberStyle::kTwoDigits;
  if (format == "lowerLetter") return NumberStyle::kLowerLetter;
  if (format == "upperLetter") return NumberStyle::kUpperLetter;
  if (format == "lowerRoman") return NumberStyle::kLowerRoman;
  return format == "upperRoman" ? NumberStyle::kUpperRoman : NumberStyle::kDecimal;
}

size_t level_index(XmlElement level) {
  return parse_number<size_t>(level.attribute("ilvl").value_or("")).value_or(0);
}

// A bullet means nothing, unless it is a box, a tick or a cross.
std::string meaningful_bullet(XmlElement level) {
  RunFormat format;
  format.apply(level["rPr"]);
  MarkedText bullet;
  add_in_font(bullet, value_of(level["lvlText"]), format.font.value_or(SymbolFont::kNone), {});
  return std::string_view("☐☑☒✓✔✗✘").contains(bullet.so_far()) ? bullet.take() : "";
}

}  // namespace

WordLists::WordLists(XmlElement numbering) {
  std::map<std::string_view, XmlElement> definitions;
  std::map<std::string_view, XmlElement> by_style;
  for (const XmlElement each : numbering) {
    if (each.name() != "abstractNum") continue;
    definitions[each.attribute("abstractNumId").value_or("")] = each;
    if (each["styleLink"]) by_style[value_of(each["styleLink"])] = each;
  }
  for (const XmlElement each : numbering) {
    if (each.name() != "num") continue;
    XmlElement definition = definitions[value_of(each["abstractNumId"])];
    if (const XmlElement link = definition["numStyleLink"]) definition = by_style[value_of(link)];
    List& list = lists_[each.attribute("numId").value_or("")];
    list.counters = &counters_[definition.attribute("abstractNumId").value_or("")];
    for (const XmlElement level : definition) {
      if (level.name() == "lvl" && level_index(level) < kLevels)
        list.levels[level_index(level)] = level;
    }
    for (const XmlElement change : each) {
      if (change.name() != "lvlOverride" || level_index(change) >= kLevels) continue;
      if (change["lvl"]) list.levels[level_index(change)] = change["lvl"];
      list.restarts[level_index(change)] = number_of(change["startOverride"]);
    }
  }
}

std::optional<std::string> WordLists::next_label(std::string_view list_id,
                                                 std::optional<int32_t> level,
                                                 std::string_view style_id) {
  const auto found = lists_.find(list_id);
  if (found == lists_.end()) return std::nullopt;
  List& list = found->second;
  const auto* linked = std::ranges::find_if(list.levels, [&](XmlElement each) {
    return each["pStyle"] && value_of(each["pStyle"]) == style_id;
  });
  const auto index = static_cast<size_t>(level.value_or(
      static_cast<int32_t>(linked == list.levels.end() ? 0 : linked - list.levels.begin())));
  if (index >= kLevels || !list.levels[index]) return std::nullopt;

  Counters& counters = *list.counters;
  // A level that is skipped counts as used, so that 1.1 is followed by 2.
  for (size_t i = 0; i <= index; ++i) {
    const int64_t start = number_of(list.levels[i]["start"]).value_or(0);
    if (list.restarts[i] && (i == index || !counters[i])) {
      counters[i] = std::exchange(list.restarts[i], std::nullopt);
    } else {
      counters[i] = counters[i] ? *counters[i] + (i == index ? 1 : 0) : start;
    }
  }
  for (size_t i = index + 1; i < kLevels; ++i) {
    if (std::cmp_less(index, number_of(list.levels[i]["lvlRestart"]).value_or(kLevels)))
      counters[i].reset();
  }
  return label_of(list, index);
}

// In a level's text, %1 stands for the number of the first level.
std::string WordLists::label_of(const List& list, size_t level) {
  constexpr size_t kMaxPatternBytes = 256;
  const XmlElement definition = list.levels[level];
  if (value_of(definition["numFmt"]) == "bullet") return meaningful_bullet(definition);
  std::string label;
  for (auto rest = utf8_prefix(value_of(definition["lvlText"]), kMaxPatternBytes); !rest.empty();) {
    label += take_until(rest, '%');
    if (rest.empty() || rest[0] < '1' || rest[0] > '9') continue;
    const size_t shown = take_byte(rest) - size_t{'1'};
    const std::string_view format =
        is_on(definition["isLgl"]) ? "" : value_of(list.levels[shown]["numFmt"]);
    if (format != "none" && shown <= level)
      label += list_number((*list.counters)[shown].value(), number_style_of(format),
                           LettersAfterZ::kRepeat);
  }
  return label;
}

}  // namespace fossick
