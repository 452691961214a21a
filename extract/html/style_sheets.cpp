#include "extract/html/style_sheets.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "extract/extracted_text.hpp"

namespace fossick {

Status StyleSheets::add_page(const GumboNode& root) {
  for (std::vector<const GumboNode*> pending = {&root}; !pending.empty();) {
    const GumboNode& node = *pending.back();
    pending.pop_back();
    if (node.type != GUMBO_NODE_ELEMENT || node.v.element.tag == GUMBO_TAG_NOSCRIPT) continue;
    const GumboTag tag = node.v.element.tag;
    if (tag != GUMBO_TAG_STYLE && tag != GUMBO_TAG_LINK) {
      pending.append_range(children_of(node) | std::views::reverse);
      continue;
    }
    const Truth condition = holds_on_screen(attribute_of(node, "media").value_or(""));
    has_links_ |= condition != Truth::kNo &&
                  lower_case(attribute_of(node, "rel").value_or("")).contains("stylesheet");
    for (const GumboNode* child : children_of(node)) {
      if (is_text(*child)) TRY(add_block(plain_css(child->v.text.text), {condition}));
    }
  }
  return {};
}

// NOLINTBEGIN(misc-no-recursion): the depth is bounded.
Status StyleSheets::add_block(std::string_view css, const Scope& scope) {
  constexpr size_t kMaxDepth = 16;
  if (scope.depth > kMaxDepth) return over_limit("its styles nest more than ", kMaxDepth, " deep");
  if (scope.condition == Truth::kNo) return {};
  std::vector<Declaration> declarations;
  while (!css.empty()) {
    const std::string_view prelude = trim(take_css_until(css, ";{"));
    const auto block =
        css.starts_with('{') ? std::optional(take_css_brackets(css, '}')) : std::nullopt;
    skip_prefix(css, ";");
    if (!block && !prelude.starts_with('@')) {
      add_declaration(prelude, declarations);
      continue;
    }
    TRY(add_rules(std::exchange(declarations, {}), scope));
    Scope inner = scope;
    ++inner.depth;
    if (prelude.starts_with('@')) {
      TRY(add_at_rule(prelude.substr(1), block, std::move(inner)));
    } else {
      inner.selectors =
          std::make_shared<std::vector<Selector>>(Selector::parse_list(prelude, scope.selectors));
      TRY(add_block(block.value(), inner));
    }
  }
  return add_rules(std::move(declarations), scope);
}

Status StyleSheets::add_at_rule(std::string_view prelude, std::optional<std::string_view> block,
                                Scope scope) {
  const std::string name = lower_case(take_css_name(prelude));
  has_links_ |= name == "import";
  if (name == "layer") {
    const std::string outer = scope.layer;
    scope.layer = concat(outer, '.', layers_.size());  // For a layer without a name.
    for (const std::string_view each : split_css(prelude, ","))
      layer_number(scope.layer = concat(outer, '.', each));
    layer_number(scope.layer);
  } else if (name == "media") {
    scope.condition = std::min(scope.condition, holds_on_screen(prelude));
  } else if (name == "supports") {
    scope.condition = std::min(scope.condition, truth_of(!trim(prelude).starts_with("not")));
  } else if (name == "container" || name == "scope" || name.ends_with("document")) {
    scope.condition = Truth::kMaybe;
  } else {
    return {};  // The others, such as @font-face, select no elements.
  }
  return add_block(block.value_or(""), scope);
}
// NOLINTEND(misc-no-recursion)

int32_t StyleSheets::layer_number(const std::string& name) {
  return name.empty()
             ? INT32_MAX
             : layers_.try_emplace(name, static_cast<int32_t>(layers_.size())).first->second;
}

void StyleSheets::add_declaration(std::string_view text,
                                  std::vector<Declaration>& declarations) const {
  Declaration declaration{lower_case(trim(take_until(text, ':'))),
                          lower_case(trim(take_css_until(text, "!")))};
  declaration.is_important = !text.empty();
  if (!declaration.value.empty() && matters_(declaration))
    declarations.push_back(std::move(declaration));
}

Status StyleSheets::add_rules(std::vector<Declaration> declarations, const Scope& scope) {
  constexpr size_t kMaxRules = 100'000;
  if (declarations.empty() || !scope.selectors) return {};
  const std::span<const Declaration> kept = blocks_.emplace_back(std::move(declarations));
  for (const Selector& selector : *scope.selectors) {
    if (++rule_count_ > kMaxRules)
      return over_limit("its styles have more than ", kMaxRules, " selectors");
    rules_[selector.key()].push_back({scope.selectors, &selector, kept, scope.condition,
                                      layer_number(scope.layer), rule_count_});
  }
  return {};
}

Result<std::span<const StyleSheets::Applied>> StyleSheets::declarations_for(
    const PageElement& element) {
  // Importance, being in the element's own attribute, layer, specificity and order.
  using Rank = std::tuple<bool, bool, int32_t, Selector::Specificity, size_t>;
  std::vector<std::pair<Rank, Applied>> ranked;
  const auto add_matching = [&](const std::string& key) {
    const auto rules = rules_.find(key);
    if (rules == rules_.end()) return;
    for (const Rule& rule : rules->second) {
      const Truth applies = std::min(rule.condition, rule.selector->matches(element, steps_left_));
      if (applies == Truth::kNo || steps_left_ == 0) continue;
      steps_left_ -= std::min(steps_left_, 16 * rule.declarations.size());
      for (const Declaration& each : rule.declarations) {
        ranked.emplace_back(
            Rank{each.is_important, false, each.is_important ? -rule.layer : rule.layer,
                 rule.selector->specificity(), rule.order},
            Applied{&each, rule.selector->pseudo_element(), applies == Truth::kYes});
      }
    }
  };
  if (!rules_.empty()) {
    add_matching("");
    add_matching(element.name);
    if (const auto id = attribute_of(element.node, "id")) add_matching(concat('#', *id));
    for (const std::string_view name : element.classes()) add_matching(concat('.', name));
    if (steps_left_ == 0) return over_limit("its styles take too many steps to match");
  }
  own_.clear();
  const std::string own_text = plain_css(attribute_of(element.node, "style").value_or(""));
  for (const std::string_view text : split_css(own_text, ";")) add_declaration(text, own_);
  for (const Declaration& each : own_)
    ranked.emplace_back(Rank{each.is_important, true, 0, {}, 0}, Applied{&each, "", true});

  std::ranges::stable_sort(ranked, {}, &std::pair<Rank, Applied>::first);
  applied_.assign_range(ranked | std::views::values);
  return std::span<const Applied>(applied_);
}

}  // namespace fossick
