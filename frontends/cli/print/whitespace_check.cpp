#include "frontends/cli/print/whitespace_check.hpp"

#include <array>

#include "base/bytes.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

bool is_conflict_marker(std::string_view line) {
  constexpr size_t kMarkerSize = 7;
  return line.size() >= kMarkerSize && std::string_view("<=>|").contains(line.front()) &&
         trim_start(line.substr(0, kMarkerSize), line.substr(0, 1)).empty() &&
         (line.size() == kMarkerSize || is_space(line[kMarkerSize]));
}

}  // namespace

bool print_whitespace_faults(TextOutput& output, std::string_view path, std::string_view patch) {
  bool has_found = false;
  const auto report = [&](size_t line, std::string_view fault) {
    output.print(concat(path, ':', line, ": ", fault, '\n'));
    has_found = true;
  };
  const size_t hunk = patch.rfind("\n@@ ");
  if (hunk == kNotFound) return false;
  patch.remove_prefix(hunk + 1);
  take_line(patch);
  size_t number = 0;
  std::array<size_t, 2> blank_at_end{};  // Of the old and the new version.
  for (std::string_view line : split(patch, '\n')) {
    const auto sign = static_cast<char>(take_byte(line));
    if (sign == '\\') continue;
    if (sign != '+') blank_at_end[0] = trim(line).empty() ? blank_at_end[0] + 1 : 0;
    if (sign == '-') continue;
    blank_at_end[1] = trim(line).empty() ? blank_at_end[1] + 1 : 0;
    ++number;
    if (sign != '+') continue;
    if (is_conflict_marker(line)) report(number, "leftover conflict marker");
    const std::string_view kept = trim_end(line);
    std::vector<std::string_view> faults;
    if (kept != line) faults.emplace_back("trailing whitespace");
    if (kept.substr(0, kept.find_first_not_of(" \t")).contains(" \t"))
      faults.emplace_back("space before tab in indent");
    if (faults.empty()) continue;
    report(number, join(faults, ", ") + '.');
    output.print(concat('+', line, '\n'), style::kAdded);
  }
  if (blank_at_end[1] > blank_at_end[0])
    report(number - blank_at_end[1] + 1, "new blank line at EOF.");
  return has_found;
}

}  // namespace fossick
