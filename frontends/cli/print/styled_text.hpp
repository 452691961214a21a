#pragma once

#include <string>
#include <vector>

#include "api/text/text_output.hpp"
#include "base/result.hpp"

namespace fossick {

// Text with the places at which its style changes. Repository text cannot pass for a style.
class StyledText {
 public:
  std::string text;

  // For all that is added from now on.
  void set_style(std::string_view style) { styles_.emplace_back(text.size(), style); }
  void add(std::string_view more, std::string_view style);
  // Replaces all from `start` on, which loses the styles within it.
  void replace_end(size_t start, std::string_view with);

  void print(TextOutput& output) const;

 private:
  std::vector<std::pair<size_t, std::string>> styles_;
};

// The style for git's words for a colour, such as "bold red", "#ff8800" or "reset".
Result<std::string> parse_colour(std::string_view words);

}  // namespace fossick
