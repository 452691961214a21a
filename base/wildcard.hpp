#pragma once

#include <bitset>
#include <span>
#include <string_view>
#include <vector>

namespace fossick {

// A pattern with `*`, `?`, `[…]` and `\`, as git reads one. Matching takes time in proportion to
// the text's length times the pattern's.
class Wildcard {
 public:
  struct Rules {
    // Only `**` between slashes matches a slash. Otherwise every wildcard does.
    bool has_segments = false;
    bool ignores_case = false;
  };

  Wildcard(std::string_view pattern, Rules rules);

  bool matches(std::string_view text) const;

  // The beginning of a pattern that has no wildcard.
  static std::string_view fixed_start(std::string_view pattern) {
    return pattern.substr(0, pattern.find_first_of("*?[\\"));
  }

 private:
  struct Step {
    std::bitset<256> bytes;
    bool repeats = false;
    bool may_skip_next = false;  // It is the `**` of `**/`, which also matches no folder at all.
  };

  Step take_star(std::string_view& pattern, bool begins_segment) const;
  static bool matches_between_ends(std::span<const Step> steps, std::string_view text);

  Rules rules_;
  std::vector<Step> steps_;
};

}  // namespace fossick
