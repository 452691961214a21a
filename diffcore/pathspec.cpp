#include "diffcore/pathspec.hpp"

#include <array>

namespace fossick {
namespace {

constexpr auto kMagicWords = std::to_array<std::pair<std::string_view, bool Pathspec::Magic::*>>(
    {{"top", &Pathspec::Magic::from_top},
     {"literal", &Pathspec::Magic::is_literal},
     {"glob", &Pathspec::Magic::has_segments},
     {"icase", &Pathspec::Magic::ignores_case},
     {"exclude", &Pathspec::Magic::excludes}});

// Resolves `.` and `..` by their text alone, since the path may no longer exist.
Result<std::string> without_dots(std::string_view path) {
  std::vector<std::string_view> segments;
  for (const std::string_view segment : split(path, '/')) {
    if (segment == ".." && segments.empty()) return invalid("lies outside the repository");
    if (segment == "..") segments.pop_back();
    if (!segment.empty() && segment != "." && segment != "..") segments.push_back(segment);
  }
  const bool is_folder =
      base_name(path).empty() || base_name(path) == "." || base_name(path) == "..";
  return join(segments, "/") + (is_folder && !segments.empty() ? "/" : "");
}

}  // namespace

Result<Pathspec::Magic> Pathspec::take_magic(std::string_view& text) {
  Magic magic;
  if (skip_prefix(text, ":(")) {
    if (!text.contains(')')) return invalid("lacks the ) after its magic");
    for (const std::string_view word : split(take_until(text, ')'), ',')) {
      const auto* known =
          std::ranges::find(kMagicWords, word, &decltype(kMagicWords)::value_type::first);
      if (known == kMagicWords.end())
        return invalid("has other magic than top, literal, glob, icase and exclude");
      magic.*known->second = true;
    }
    if (magic.is_literal && magic.has_segments) return invalid("is both literal and glob");
  } else if (skip_prefix(text, ":")) {
    const std::string_view signs = text.substr(0, text.find_first_not_of("/!^"));
    magic.from_top = signs.contains('/');
    magic.excludes = signs.find_first_of("!^") != kNotFound;
    text.remove_prefix(signs.size());
    skip_prefix(text, ":");
  }
  return magic;
}

Result<Pathspec> Pathspec::parse(std::string_view text, std::string_view folder) {
  Pathspec spec;
  spec.magic_ = TRY(take_magic(text));
  if (text.starts_with('/')) return invalid("is absolute");
  spec.path_ = TRY(without_dots(concat(spec.magic_.from_top ? "" : folder, text)));
  const Magic& magic = spec.magic_;
  if (!magic.is_literal && Wildcard::fixed_start(text) != text) {
    spec.wildcard_.emplace(spec.path_, Wildcard::Rules{magic.has_segments, magic.ignores_case});
  } else if (magic.ignores_case) {
    spec.wildcard_.emplace("", Wildcard::Rules());  // Ignoring case is a way to guess, too.
  } else {
    spec.magic_.is_literal = true;
    spec.magic_.has_segments = false;
  }
  return spec;
}

std::string Pathspec::text() const {
  const bool is_plain = !path_.empty() && !path_.starts_with(':') &&
                        (has_wildcard() || Wildcard::fixed_start(path_) == path_);
  if (is_plain && !magic_.excludes && !magic_.has_segments && !magic_.ignores_case) return path_;
  std::vector<std::string_view> words;
  for (const auto& [word, member] : kMagicWords) {
    if (magic_.*member) words.push_back(word);
  }
  return concat(":(", join(words, ","), ')', path_);
}

std::string_view Pathspec::fixed_part() const {
  if (magic_.ignores_case) return "";
  return has_wildcard() ? folder_part(Wildcard::fixed_start(path_)) : std::string_view(path_);
}

bool Pathspec::names(std::string_view path) const {
  return path.starts_with(path_) && (path_.empty() || path_.back() == '/' ||
                                     path.size() == path_.size() || path[path_.size()] == '/');
}

bool Pathspec::matches_by_wildcard(std::string_view path) const {
  if (!wildcard_) return false;
  if (magic_.ignores_case && equal_ignoring_case(path.substr(0, path_.size()), path_) &&
      names(concat(path_, path.substr(path_.size())))) {
    return true;
  }
  return wildcard_->matches(path);
}

}  // namespace fossick
