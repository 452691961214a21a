#pragma once

#include "base/strings.hpp"
#include "base/wildcard.hpp"

namespace fossick {

// git's bound on a .gitignore or a .gitattributes.
inline constexpr size_t kMaxRuleFileBytes = size_t{100} << 20;

// A pattern of such a file. One without a slash matches a name at any depth.
class PathRule {
 public:
  PathRule(std::string_view text, bool ignores_case)
      : is_for_folders_(skip_suffix(text, "/")),
        is_anchored_(text.contains('/')),
        wildcard_(text.substr(text.starts_with('/') ? 1 : 0),
                  {.has_segments = true, .ignores_case = ignores_case}) {}

  // `path` starts at the folder of the rule's file.
  bool matches(std::string_view path, bool is_folder) const {
    return (is_folder || !is_for_folders_) &&
           wildcard_.matches(is_anchored_ ? path : base_name(path));
  }

 private:
  bool is_for_folders_;
  bool is_anchored_;
  Wildcard wildcard_;
};

}  // namespace fossick
