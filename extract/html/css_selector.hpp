#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "extract/html/css_text.hpp"
#include "extract/html/html_tree.hpp"

namespace fossick {

// An element as selectors see it. Its parent and its earlier siblings must outlive it.
struct PageElement {
  const GumboNode& node;
  std::string name;
  const PageElement* parent = nullptr;
  const PageElement* previous = nullptr;
  uint32_t number = 1;          // Among its siblings, from 1.
  uint32_t number_of_name = 1;  // Among those of its name.
  bool is_last = true;

  std::vector<std::string_view> classes() const;
};

// One selector, such as `nav > p.note:not([open])`.
class Selector {
 public:
  using Specificity = std::array<uint32_t, 3>;

  // `&` stands for any of `enclosing`, the selectors of the rule around this one.
  static std::vector<Selector> parse_list(
      std::string_view text,
      const std::shared_ptr<const std::vector<Selector>>& enclosing = nullptr, size_t depth = 0);

  // Counts its steps in `steps_left`, and answers kMaybe once none is left.
  Truth matches(const PageElement& element, size_t& steps_left) const {
    return matches_from(tests_.size(), element, steps_left);
  }

  const Specificity& specificity() const { return specificity_; }
  // Such as "before". Empty if it selects the element itself.
  const std::string& pseudo_element() const { return pseudo_element_; }
  // A name, `.class` or `#id` that every matching element has. Empty if none is known.
  std::string key() const;

 private:
  struct Test {
    // ' ', '>', '+' and '~' lead to another element. The others are 'n' for a name, '.', '#', '['
    // and ':'.
    char kind = 0;
    std::string name;
    char comparison = 0;  // Of an attribute: the character before its =, or = itself.
    std::string value;
    bool ignores_case = false;
    std::shared_ptr<const std::vector<Selector>> inner;  // Of :is(), :not() and :where().
  };

  void take_test(std::string_view& text,
                 const std::shared_ptr<const std::vector<Selector>>& enclosing, size_t depth);
  void add_group(std::string name, std::shared_ptr<const std::vector<Selector>> inner);
  Truth matches_from(size_t end, const PageElement& element, size_t& steps_left) const;
  static Truth passes(const Test& test, const PageElement& element, size_t& steps_left);
  static bool has_attribute(const Test& test, const PageElement& element);
  static Truth has_state(const Test& test, const PageElement& element);

  std::vector<Test> tests_;
  Specificity specificity_{};
  std::string pseudo_element_;
};

}  // namespace fossick
