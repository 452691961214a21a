#pragma once

#include <gumbo.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// Decides which elements a page hides, by their attributes and its own <style> elements.
//
// Only a selector of a tag, classes and an id, outside any at-rule, can hide. Any other selector is
// taken to match if its last such part does, and so can only show what would be hidden.
class PageStyle {
 public:
  static Result<PageStyle> of(const GumboNode& root);

  // `tag` is the element's name in lower case.
  bool hides(const GumboElement& element, std::string_view tag) const;

 private:
  // One declaration of `display` or `visibility`. Of two, the one of greater rank counts.
  struct Setting {
    struct Rank {
      bool is_important = false;
      std::array<size_t, 4> specificity{};  // Inline, ids, classes, tags.
      size_t order = 0;

      friend auto operator<=>(const Rank&, const Rank&) = default;
    };

    size_t property = 0;
    bool hides = false;
    Rank rank;
  };

  struct Rule {
    std::vector<std::string> names;  // Such as "p", ".note" and "#top". An element needs them all.
    Setting setting;
  };

  static std::vector<Setting> settings_in(std::string_view declarations);
  Status add_sheet(std::string_view sheet, bool is_conditional);
  Status add_rule(std::string_view selector, Setting setting, bool is_conditional);

  std::multimap<std::string, Rule, std::less<>> rules_;  // By their last name.
  size_t rules_tried_ = 0;
};

}  // namespace fossick
