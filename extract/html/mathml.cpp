#include "extract/html/mathml.hpp"

#include <array>

#include "extract/extracted_text.hpp"
#include "extract/marked_text.hpp"

namespace fossick {
namespace {

// In a pattern, a digit stands for that child, and * for all of them.
struct MathPattern {
  std::string_view name;
  std::string_view pattern;
  std::string_view separator;
};

constexpr auto kMathPatterns = std::to_array<MathPattern>({
    {"math", "*"},
    {"mrow", "*"},
    {"mstyle", "*"},
    {"mpadded", "*"},
    {"mtd", "*"},
    {"semantics", "0"},
    {"mspace", " "},
    {"mfrac", "(0)/(1)"},
    {"msup", "0^{1}"},
    {"mover", "0^{1}"},
    {"msub", "0_{1}"},
    {"munder", "0_{1}"},
    {"msubsup", "0_{1}^{2}"},
    {"munderover", "0_{1}^{2}"},
    {"msqrt", "√(*)"},
    {"mroot", " ^{1}√(0)"},
    {"mtable", "*", "; "},
    {"mtr", "*", ", "},
});

// NOLINTBEGIN(misc-no-recursion): the depth is bounded.
struct MathWriter {
  const HtmlTree& tree;
  MarkedText text;

  // Returns false if the element has no form as text.
  bool add(const GumboNode& node, size_t depth) {
    const std::string name = tree.name_of(node);
    if (depth > kMaxNesting || attribute_of(node, "style") || attribute_of(node, "hidden") ||
        attribute_of(node, "linethickness"))
      return false;
    std::vector<const GumboNode*> children;
    std::string own;
    for (const GumboNode* child : children_of(node)) {
      if (is_element(*child)) children.push_back(child);
      if (is_text(*child)) own += child->v.text.text;
    }
    if (name == "mn" || name == "mi" || name == "mo" || name == "mtext") {
      const std::string_view token = name == "mtext" ? own : trim(own);
      if (token.size() > 1 ||
          (name == "mn" && !text.so_far().empty() && is_digit(text.so_far().back())))
        text.part();
      text.add(token, {});
      return children.empty();
    }
    const auto* row = std::ranges::find(kMathPatterns, name, &MathPattern::name);
    return row != kMathPatterns.end() && trim(own).empty() &&
           add_pattern(*row, children, depth + 1);
  }

  bool add_pattern(const MathPattern& row, std::span<const GumboNode* const> children,
                   size_t depth) {
    for (const char& c : row.pattern) {
      if (is_digit(c)) {
        const auto index = static_cast<size_t>(c - '0');
        if (index >= children.size() ||
            !add_group(*children[index], depth,
                       index == 0 && row.pattern.starts_with("0") && row.pattern.size() > 1))
          return false;
      } else if (c != '*') {
        text.add({&c, 1}, {});
      } else {
        for (const GumboNode* child : children) {
          if (child != children.front()) text.add(row.separator, {});
          if (!add(*child, depth)) return false;
        }
      }
    }
    return true;
  }

  // The base of an exponent gets brackets, unless it is one token.
  bool add_group(const GumboNode& node, size_t depth, bool is_base) {
    const bool needs_brackets =
        is_base && std::ranges::any_of(children_of(node),
                                       [](const GumboNode* child) { return is_element(*child); });
    if (needs_brackets) text.add("{", {});
    const bool is_whole = add(node, depth);
    if (needs_brackets) text.add("}", {});
    return is_whole;
  }
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::optional<std::string> mathml_text(const HtmlTree& tree, const GumboNode& math) {
  MathWriter writer{tree};
  if (!writer.add(math, 0)) return std::nullopt;
  return std::string(trim(writer.text.take()));
}

}  // namespace fossick
