#include "extract/html/css_selector.hpp"

#include <algorithm>
#include <ranges>

#include "base/bytes.hpp"

namespace fossick {
namespace {

bool is_combinator(char kind) { return std::string_view(" >+~").contains(kind); }

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trim_start(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(kSpaces)));
    text.remove_prefix(words.back().size());
  }
  return words;
}

// `formula` is such as 3, odd or 2n+1.
Truth is_nth(std::string formula, int64_t number) {
  std::erase(formula, ' ');
  if (formula == "odd" || formula == "even")
    return truth_of(number % 2 == (formula == "odd" ? 1 : 0));
  const auto read = [](std::string_view digits, int32_t if_absent) -> std::optional<int32_t> {
    skip_prefix(digits, "+");
    return digits.empty() ? if_absent : digits == "-" ? -1 : parse_number<int32_t>(digits);
  };
  const size_t n = formula.find('n');
  const std::optional<int32_t> step = n == kNotFound ? 0 : read(formula.substr(0, n), 1);
  const std::optional<int32_t> first = read(formula.substr(n + 1), 0);
  if (!step || !first) return Truth::kMaybe;
  const int64_t distance = number - *first;
  return truth_of(*step == 0 ? distance == 0 : distance % *step == 0 && distance / *step >= 0);
}

}  // namespace

std::vector<std::string_view> PageElement::classes() const {
  return words_of(attribute_of(node, "class").value_or(""));
}

// NOLINTBEGIN(misc-no-recursion): the depth of selectors and their number of tests are bounded.
std::vector<Selector> Selector::parse_list(
    std::string_view text, const std::shared_ptr<const std::vector<Selector>>& enclosing,
    size_t depth) {
  constexpr size_t kMaxDepth = 8;
  constexpr size_t kMaxTests = 64;
  std::vector<Selector> selectors;
  for (std::string_view rest : split_css(text, ",")) {
    Selector& selector = selectors.emplace_back();
    if (enclosing && depth == 0 && !rest.contains('&')) {
      selector.add_group("is", enclosing);
      if (!is_combinator(rest.front())) selector.tests_.push_back({' '});
    }
    while (!rest.empty() && depth < kMaxDepth && selector.tests_.size() < kMaxTests)
      selector.take_test(rest, enclosing, depth);
    if (!rest.empty()) selector.tests_ = {{':', "too-complex"}};
  }
  return selectors;
}

void Selector::take_test(std::string_view& text,
                         const std::shared_ptr<const std::vector<Selector>>& enclosing,
                         size_t depth) {
  auto& [ids, classes, names] = specificity_;
  if (const std::string_view joint = text.substr(0, text.find_first_not_of(" >+~"));
      !joint.empty()) {
    tests_.push_back({trim(joint).empty() ? ' ' : trim(joint).front()});
    text.remove_prefix(joint.size());
  } else if (text.front() == '.' || text.front() == '#') {
    const auto kind = static_cast<char>(take_byte(text));
    ++(kind == '#' ? ids : classes);
    tests_.push_back({kind, take_css_name(text)});
  } else if (text.front() == '[') {
    std::string_view inner = trim(take_css_brackets(text, ']'));
    Test test{'[', lower_case(take_css_name(inner))};
    inner = trim(inner);
    if (!inner.empty()) test.comparison = inner.front();
    take_until(inner, '=');
    test.ignores_case = inner.ends_with(" i") || test.name == "type";
    if (inner.ends_with(" i") || inner.ends_with(" s")) inner.remove_suffix(2);
    test.value = trim_end(trim_start(trim(inner), "\"'"), "\"'");
    tests_.push_back(std::move(test));
    ++classes;
  } else if (skip_prefix(text, ":")) {
    const bool has_two_colons = skip_prefix(text, ":");
    std::string name = lower_case(take_css_name(text));
    const std::string_view inner = text.starts_with('(') ? take_css_brackets(text, ')') : "";
    if (has_two_colons || name == "before" || name == "after" || name.starts_with("first-l")) {
      pseudo_element_ = std::move(name);
    } else if (name == "is" || name == "not" || name == "where") {
      add_group(std::move(name),
                std::make_shared<std::vector<Selector>>(parse_list(inner, enclosing, depth + 1)));
    } else {
      tests_.push_back({.kind = ':', .name = std::move(name), .value = lower_case(inner)});
      ++classes;
    }
  } else if (std::string name = take_css_name(text); !name.empty()) {
    tests_.push_back({'n', lower_case(name)});
    ++names;
  } else if (const uint8_t other = take_byte(text); other == '&' && enclosing) {
    add_group("is", enclosing);
  } else if (other != '*') {
    tests_.push_back({':', "unknown"});
  }
}

void Selector::add_group(std::string name, std::shared_ptr<const std::vector<Selector>> inner) {
  Specificity greatest{};
  for (const Selector& each : *inner) greatest = std::max(greatest, each.specificity_);
  if (name != "where")
    std::ranges::transform(specificity_, greatest, specificity_.begin(), std::plus());
  tests_.push_back({.kind = ':', .name = std::move(name), .inner = std::move(inner)});
}

// Applies the tests before `end`, from the last to the first.
Truth Selector::matches_from(size_t end, const PageElement& element, size_t& steps_left) const {
  if (steps_left == 0) return Truth::kMaybe;
  --steps_left;
  Truth all = Truth::kYes;
  for (; end > 0 && !is_combinator(tests_[end - 1].kind) && all != Truth::kNo; --end)
    all = std::min(all, passes(tests_[end - 1], element, steps_left));
  if (end == 0 || all == Truth::kNo) return all;

  const char combinator = tests_[end - 1].kind;
  const auto next =
      combinator == ' ' || combinator == '>' ? &PageElement::parent : &PageElement::previous;
  Truth any = Truth::kNo;
  for (const PageElement* other = element.*next;
       other != nullptr && any != Truth::kYes && steps_left > 0; other = other->*next) {
    any = std::max(any, matches_from(end - 1, *other, steps_left));
    if (combinator == '>' || combinator == '+') break;
  }
  return std::min(all, any);
}

Truth Selector::passes(const Test& test, const PageElement& element, size_t& steps_left) {
  if (test.kind == 'n') return truth_of(element.name == test.name);
  if (test.kind == '#') return truth_of(attribute_of(element.node, "id") == test.name);
  if (test.kind == '.')
    return truth_of(attribute_of(element.node, "class").value_or("").contains(test.name) &&
                    std::ranges::contains(element.classes(), test.name));
  if (test.kind == '[') return truth_of(has_attribute(test, element));
  if (!test.inner) return has_state(test, element);
  Truth any = Truth::kNo;
  for (const Selector& each : *test.inner) any = std::max(any, each.matches(element, steps_left));
  return test.name == "not" ? !any : any;
}
// NOLINTEND(misc-no-recursion)

bool Selector::has_attribute(const Test& test, const PageElement& element) {
  const std::optional<std::string_view> written = attribute_of(element.node, test.name.c_str());
  if (!written || test.comparison == 0) return written.has_value();
  const std::string value = test.ignores_case ? lower_case(*written) : std::string(*written);
  const std::string wanted = test.ignores_case ? lower_case(test.value) : test.value;
  if (test.comparison == '~') return std::ranges::contains(words_of(value), wanted);
  if (test.comparison == '^') return value.starts_with(wanted);
  if (test.comparison == '$') return value.ends_with(wanted);
  if (test.comparison == '*') return value.contains(wanted);
  return value == wanted || (test.comparison == '|' && value.starts_with(wanted + '-'));
}

// The page is as it has just loaded: nothing is pointed at or focused.
Truth Selector::has_state(const Test& test, const PageElement& element) {
  const std::string& name = test.name;
  if (name == "hover" || name == "active" || name == "target" || name == "visited" ||
      name.starts_with("focus"))
    return Truth::kNo;
  if (name == "root") return truth_of(element.parent == nullptr);
  if (name == "empty") return truth_of(children_of(element.node).empty());
  if (name == "link" || name == "any-link")
    return truth_of(attribute_of(element.node, "href").has_value());
  if (name == "checked" || name == "disabled" || name == "open")
    return truth_of(attribute_of(element.node, name.c_str()).has_value());
  if (name == "first-child") return truth_of(element.number == 1);
  if (name == "last-child") return truth_of(element.is_last);
  if (name == "only-child") return truth_of(element.number == 1 && element.is_last);
  if (name == "first-of-type") return truth_of(element.number_of_name == 1);
  if (name == "nth-child") return is_nth(test.value, element.number);
  return name == "nth-of-type" ? is_nth(test.value, element.number_of_name) : Truth::kMaybe;
}

std::string Selector::key() const {
  std::string key;
  for (const Test& test : tests_ | std::views::reverse) {
    if (is_combinator(test.kind)) break;
    if (test.kind == '.' || test.kind == '#') return test.kind + test.name;
    if (test.kind == 'n') key = test.name;
  }
  return key;
}

}  // namespace fossick
