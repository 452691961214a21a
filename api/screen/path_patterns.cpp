#include "api/screen/path_patterns.hpp"

namespace fossick {

Status PathPatterns::add(std::string_view pattern) {
  std::string_view rest = pattern;
  Pattern parsed{.is_folder = pattern.ends_with('/')};
  parsed.is_exception = skip_prefix(rest, "!");
  parsed.at_top_only = skip_prefix(rest, "/");
  do {
    std::string_view segment = take_until(rest, '/');
    const auto stars = std::ranges::count(segment, '*');
    if (segment.empty() || segment == "." || segment == ".." || stars > 1 ||
        segment.contains('\\')) {
      return invalid("the path pattern '", pattern,
                     "' must be names joined by /, each with at most one * and no backslash");
    }
    const std::string start = lower_case(take_until(segment, '*'));
    parsed.segments.push_back({start, lower_case(segment), stars == 1});
  } while (!rest.empty());
  patterns_.push_back(std::move(parsed));
  return {};
}

bool PathPatterns::Segment::matches(std::string_view name) const {
  const size_t fixed = start.size() + end.size();
  return (has_star ? name.size() >= fixed : name.size() == fixed) &&
         equal_ignoring_case(name.substr(0, start.size()), start) &&
         equal_ignoring_case(name.substr(name.size() - end.size()), end);
}

bool PathPatterns::Pattern::matches_start_of(std::string_view path) const {
  for (const Segment& segment : segments) {
    const size_t slash = path.find('/');
    const bool must_be_folder = is_folder || &segment != &segments.back();
    if (must_be_folder != (slash != kNotFound) || !segment.matches(path.substr(0, slash))) {
      return false;
    }
    path.remove_prefix(slash + 1);
  }
  return true;
}

bool PathPatterns::Pattern::matches(std::string_view path, std::string_view name) const {
  if (at_top_only) return matches_start_of(path);
  if (!is_folder && segments.size() == 1) return segments.front().matches(name);
  for (; path.size() > name.size(); take_until(path, '/')) {
    if (matches_start_of(path)) return true;
  }
  return false;
}

bool PathPatterns::matches(std::string_view path) const {
  const std::string_view name = base_name(path);
  bool matched = false;
  for (const Pattern& pattern : patterns_) {
    if (matched == pattern.is_exception && pattern.matches(path, name)) matched = !matched;
  }
  return matched;
}

}  // namespace fossick
