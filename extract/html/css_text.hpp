// The syntax of style sheets.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fossick {

// Without scripts or layout, some questions about a page have no sure answer.
enum class Truth : uint8_t { kNo, kMaybe, kYes };

inline Truth truth_of(bool holds) { return holds ? Truth::kYes : Truth::kNo; }
inline Truth operator!(Truth truth) {
  return truth == Truth::kMaybe ? truth : truth_of(truth == Truth::kNo);
}

// Removes comments, and turns tabs and line breaks into spaces.
std::string plain_css(std::string_view css);

// Takes the text before the first of `stops` that lies in no string or bracket. The stop remains.
std::string_view take_css_until(std::string_view& css, std::string_view stops);
// Splits at such stops, and trims the pieces. Empty ones are dropped.
std::vector<std::string_view> split_css(std::string_view css, std::string_view stops);
// Takes a bracket and what it holds, and returns the latter.
std::string_view take_css_brackets(std::string_view& css, char closing);
// Takes a name, with its escapes decoded.
std::string take_css_name(std::string_view& css);

// A length in pixels, where 1em is 16 and 1% is 0.16. Nullopt for anything but a number and a unit.
std::optional<double> css_pixels(std::string_view value);

// Whether a list of media queries holds on a desktop's screen, in the light scheme.
Truth holds_on_screen(std::string_view queries);

}  // namespace fossick
