#include "api/text/patch_printer.hpp"

#include "base/byte_search.hpp"
#include "base/strings.hpp"

namespace fossick {

// Only a header's line can begin with "index ", since each line of a hunk begins with a sign.
void PatchPrinter::print(std::string_view patch) {
  constexpr std::string_view kKey = "\nindex ";
  for (size_t line = find_bytes(patch, kKey); shorten_ && line != kNotFound;
       line = find_bytes(patch, kKey)) {
    std::string_view rest = patch.substr(line + kKey.size());
    const std::string_view ids = rest.substr(0, rest.find_first_of(" \n"));
    const bool is_of_merge = ids.contains(',');
    std::vector<std::string> older;
    for (const std::string_view id : split(ids.substr(0, ids.find('.')), ','))
      older.emplace_back(shorten_(id, is_of_merge));
    print_lines(concat(patch.substr(0, line), kKey, join(older, ","), "..",
                       shorten_(ids.substr(ids.rfind('.') + 1), is_of_merge)));
    patch = rest.substr(ids.size());
  }
  print_lines(patch);
}

void PatchPrinter::print_lines(std::string_view patch) {
  if (!output_.has_colour()) {
    output_.print(patch);
    return;
  }
  while (!patch.empty()) {
    const bool has_break = patch.contains('\n');
    std::string_view line = take_line(patch);
    const bool has_return = has_break && line.ends_with('\r');
    line.remove_suffix(has_return ? 1 : 0);
    is_in_header_ = line.starts_with("diff ") || (is_in_header_ && !line.starts_with("@@"));
    if (is_in_header_) {
      output_.print(line, style::kBold);
    } else if (line.starts_with("@@")) {
      const size_t heading = std::min(line.find(" @@"), line.size() - 2) + 3;
      output_.print(line.substr(0, heading), style::kPlace);
      output_.print(line.substr(std::min(heading, line.size())));
    } else {
      const std::string_view other = line.starts_with('-') ? style::kRemoved : style::kPlain;
      output_.print(line, line.starts_with('+') ? style::kAdded : other);
    }
    if (has_break) output_.print(has_return ? "\r\n" : "\n");
  }
}

}  // namespace fossick
