#include "extract/html/form_controls.hpp"

#include <ranges>

#include "extract/marked_text.hpp"

namespace fossick {
namespace {

std::string chosen_options(const GumboNode& select) {
  std::vector<std::string> options;
  std::vector<std::string> chosen;
  for (std::vector<const GumboNode*> pending = {&select}; !pending.empty();) {
    const GumboNode& node = *pending.back();
    pending.pop_back();
    if (!is_element(node)) continue;
    pending.append_range(children_of(node) | std::views::reverse);
    if (node.v.element.tag != GUMBO_TAG_OPTION) continue;
    std::string text;
    for (const GumboNode* child : children_of(node))
      text += is_text(*child) ? child->v.text.text : "";
    options.emplace_back(trim(attribute_of(node, "label").value_or(text)));
    if (attribute_of(node, "selected")) chosen.push_back(options.back());
  }
  if (attribute_of(select, "multiple")) return join(chosen, ", ");
  return !chosen.empty() ? chosen.back() : options.empty() ? "" : options.front();
}

}  // namespace

std::optional<std::string> control_text(const HtmlTree& tree, const GumboNode& control) {
  if (control.v.element.tag != GUMBO_TAG_INPUT) return chosen_options(control);
  const std::string type = lower_case(attribute_of(control, "type").value_or(""));
  if (type == "checkbox" || type == "radio")
    return std::string(attribute_of(control, "checked") ? kTickedBox : kEmptyBox);
  if (type == "password" || type == "range" || type == "color" || type == "file" || type == "image")
    return std::nullopt;
  return tree.as_written(attribute_of(control, "value").value_or(""));
}

}  // namespace fossick
