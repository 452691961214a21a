#include "extract/html/page_style.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <span>

#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr std::array<std::string_view, 2> kProperties = {"display", "visibility"};
constexpr std::array<std::string_view, 2> kHidingValues = {"none", "hidden"};
constexpr size_t kMaxRules = 20'000;
constexpr size_t kMaxSelectorBytes = 4096;
constexpr std::string_view kAnyTag = "*";

std::string_view attribute_of(const GumboElement& element, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&element.attributes, name);
  return attribute == nullptr ? "" : attribute->value;
}

// It also turns tabs and line breaks into spaces.
std::string without_comments_and_strings(std::string_view css) {
  std::string rest;
  while (!css.empty()) {
    if (skip_prefix(css, "/*")) {
      css.remove_prefix(std::min(css.find("*/"), css.size()));
      skip_prefix(css, "*/");
      continue;
    }
    const char c = css.front();
    css.remove_prefix(1);
    if (c == '"' || c == '\'') {
      while (take_until(css, c).ends_with('\\')) {
      }
    } else {
      rest += is_space(c) ? ' ' : c;
    }
  }
  return rest;
}

bool is_name_part(char c) {
  return is_letter(c) || is_digit(c) || c == '-' || c == '_' || (c & 0x80) != 0;
}

// Takes a tag, classes and ids for as long as they follow each other.
std::vector<std::string> take_names(std::string_view& selector) {
  std::vector<std::string> names = {std::string(kAnyTag)};
  skip_prefix(selector, kAnyTag);
  while (!selector.empty()) {
    const bool is_tag = is_name_part(selector.front());
    if (!is_tag && selector.front() != '.' && selector.front() != '#') break;
    const std::string_view name(
        selector.begin(), std::find_if_not(selector.begin() + 1, selector.end(), is_name_part));
    names.push_back(is_tag ? lower_case(name) : std::string(name));
    selector.remove_prefix(name.size());
  }
  return names;
}

}  // namespace

Result<PageStyle> PageStyle::of(const GumboNode& root) {
  PageStyle style;
  std::vector<const GumboNode*> pending = {&root};
  while (!pending.empty()) {
    const GumboNode& node = *pending.back();
    pending.pop_back();
    if (node.type == GUMBO_NODE_TEXT && node.parent->v.element.tag == GUMBO_TAG_STYLE) {
      const std::string media = lower_case(trim(attribute_of(node.parent->v.element, "media")));
      TRY(style.add_sheet(node.v.text.text, !media.empty() && media != "all" && media != "screen"));
    }
    if (node.type != GUMBO_NODE_ELEMENT || node.v.element.tag == GUMBO_TAG_NOSCRIPT) continue;
    const GumboVector& children = node.v.element.children;
    for (const void* child : std::span(children.data, children.length) | std::views::reverse) {
      pending.push_back(static_cast<const GumboNode*>(child));
    }
  }
  return style;
}

std::vector<PageStyle::Setting> PageStyle::settings_in(std::string_view declarations) {
  std::string text = lower_case(declarations);
  std::erase(text, ' ');
  std::vector<Setting> settings;
  for (std::string_view rest : split(text, ';')) {
    const auto* known = std::ranges::find(kProperties, take_until(rest, ':'));
    if (known == kProperties.end()) continue;
    const auto property = static_cast<size_t>(known - kProperties.begin());
    const bool hides = take_until(rest, '!') == kHidingValues[property];
    settings.push_back({property, hides, {.is_important = rest == "important"}});
  }
  return settings;
}

Status PageStyle::add_sheet(std::string_view sheet, bool is_conditional) {
  const std::string text = without_comments_and_strings(sheet);
  std::vector<std::string_view> preludes;
  size_t start = 0;
  for (size_t at = text.find_first_of("{}"); at != kNotFound;
       at = text.find_first_of("{}", start)) {
    const std::string_view before = std::string_view(text).substr(start, at - start);
    start = at + 1;
    if (text[at] == '{') {
      preludes.push_back(before.substr(before.rfind(';') + 1));
    } else if (!preludes.empty()) {
      const std::vector<Setting> settings = settings_in(before);
      for (const std::string_view selector : split(preludes.back(), ',')) {
        for (const Setting& setting : settings) {
          TRY(add_rule(trim(selector), setting, is_conditional || preludes.size() > 1));
        }
      }
      preludes.pop_back();
    }
  }
  return {};
}

Status PageStyle::add_rule(std::string_view selector, Setting setting, bool is_conditional) {
  if (rules_tried_ == kMaxRules || selector.size() > kMaxSelectorBytes) {
    return Error(ErrorKind::kOutputTooLarge, "its styles show or hide by more than ", kMaxRules,
                 " selectors, or by one of more than ", kMaxSelectorBytes, " bytes");
  }
  auto& [is_inline, ids, classes, tags] = setting.rank.specificity;
  setting.rank.order = ++rules_tried_;
  const std::string_view last_part = selector.substr(selector.find_last_of(" >+~") + 1);
  for (size_t i = 0; i < selector.size(); ++i) {
    ids += selector[i] == '#' ? 1 : 0;
    classes += selector[i] == '.' || selector[i] == '[' || selector[i] == ':' ? 1 : 0;
    tags += is_letter(selector[i]) &&
                    (i == 0 || std::string_view(" >+~").find(selector[i - 1]) != kNotFound)
                ? 1
                : 0;
  }
  std::string_view rest = last_part;
  std::vector<std::string> names = take_names(rest);
  const bool is_exact =
      !is_conditional && !selector.empty() && rest.empty() && last_part == selector;
  const bool is_of_pseudo_element =
      rest.contains("::") || rest.ends_with(":before") || rest.ends_with(":after");
  if ((setting.hides && !is_exact) || is_of_pseudo_element) return {};
  std::string key = names.back();
  rules_.emplace(std::move(key), Rule{std::move(names), setting});
  return {};
}

bool PageStyle::hides(const GumboElement& element, std::string_view tag) const {
  if (gumbo_get_attribute(&element.attributes, "hidden") != nullptr) return true;
  std::array<Setting, kProperties.size()> strongest{};
  const auto apply = [&strongest](const Setting& setting) {
    if (setting.rank >= strongest[setting.property].rank) strongest[setting.property] = setting;
  };
  for (Setting setting :
       settings_in(without_comments_and_strings(attribute_of(element, "style")))) {
    setting.rank.specificity.front() = 1;
    apply(setting);
  }
  if (!rules_.empty()) {
    std::set<std::string> names = {std::string(kAnyTag), std::string(tag),
                                   concat('#', attribute_of(element, "id"))};
    std::string classes(attribute_of(element, "class"));
    std::ranges::replace_if(classes, is_space, ' ');
    for (const std::string_view name : split(classes, ' ')) names.insert(concat('.', name));
    const auto has = [&names](const std::string& name) { return names.contains(name); };
    for (const std::string& name : names) {
      for (auto [rule, end] = rules_.equal_range(name); rule != end; ++rule) {
        if (std::ranges::all_of(rule->second.names, has)) apply(rule->second.setting);
      }
    }
  }
  return std::ranges::any_of(strongest, &Setting::hides);
}

}  // namespace fossick
