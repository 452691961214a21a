#pragma once

#include <optional>
#include <string>

#include "base/result.hpp"
#include "base/wildcard.hpp"

namespace fossick {

// One of git's patterns for paths, such as `src`, `*.c`, `:(glob)src/**/x` or `:!tests`.
class Pathspec {
 public:
  struct Magic {
    bool from_top = false;
    bool is_literal = false;
    bool has_segments = false;
    bool ignores_case = false;
    bool excludes = false;
  };

  // Removes the magic from the start of `text`. Errors are kInvalid.
  static Result<Magic> take_magic(std::string_view& text);
  // `folder` is where a relative one starts: empty, or ending in a slash.
  static Result<Pathspec> parse(std::string_view text, std::string_view folder = "");

  // A text that parse() reads as this one, from the root.
  std::string text() const;
  bool excludes() const { return magic_.excludes; }
  bool has_wildcard() const { return wildcard_.has_value(); }
  // The path that it stands for, or the folder before its first wildcard. Empty for the root.
  std::string_view fixed_part() const;

  // True if it is that file's path, or that of a folder above it.
  bool names(std::string_view path) const;
  bool matches_by_wildcard(std::string_view path) const;
  // True if it has a wildcard, and the text before that begins `path`.
  bool wildcard_may_match(std::string_view path) const {
    return has_wildcard() && path.starts_with(Wildcard::fixed_start(path_));
  }

 private:
  Magic magic_;
  std::string path_;
  std::optional<Wildcard> wildcard_;
};

}  // namespace fossick
