#include "api/text/grep_printer.hpp"

#include <ranges>
#include <span>
#include <utility>

#include "base/strings.hpp"

namespace fossick {

void GrepPrinter::print(const std::string& name, const GrepMatch& match) {
  const bool is_new_file = name_ != name;
  print_context_before(is_new_file ? UINT64_MAX : match.line);
  const std::span<const std::string> all =
      match.before ? *match.before : std::span<const std::string>();
  const std::span<const std::string> before = all.last(std::min(all.size(), style_.before));
  uint64_t line = match.line - before.size();
  if (name_ && is_new_file && style_.has_breaks) {
    output_.print("\n");
  } else if (name_ && match.before && (is_new_file || line > last_line_ + 1)) {
    output_.print("--\n");
  }
  if (is_new_file) {
    name_ = name;
    last_line_ = 0;
    if (style_.has_headings) output_.print(name + '\n', style::kPath);
  }
  for (const std::string& text : before) {
    if (line++ > last_line_) print_line(line - 1, '-', text);
  }
  print_line(match.line, ':', match.text);
  if (match.after)
    after_.assign_range(*match.after |
                        std::views::take(std::min(match.after->size(), style_.after)));
}

void GrepPrinter::print_context_before(uint64_t line) {
  for (const std::string& text : std::exchange(after_, {})) {
    if (last_line_ + 1 < line) print_line(last_line_ + 1, '-', text);
  }
}

void GrepPrinter::print_line(uint64_t line, char sign, std::string_view text) {
  last_line_ = line;
  if (style_.separates_by_nul) sign = '\0';
  const bool has_name = style_.has_names && !style_.has_headings;
  for (const std::string_view part : style_.parts_of ? style_.parts_of(text) : std::vector{text}) {
    if (has_name) output_.print(name_.value(), style::kPath);
    output_.print(concat(std::string_view(&sign, has_name ? 1 : 0),
                         style_.has_numbers ? concat(line, sign) : "", part, '\n'));
  }
}

}  // namespace fossick
