// What the extractors of JSON, YAML and TOML share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/byte_search.hpp"
#include "extract/extracted_text.hpp"

namespace fossick {

// The JSON Pointer (RFC 6901) of the value at which a parser stands.
class Pointer {
 public:
  std::string_view text() const { return text_; }

  // Enters the list or map that the pointer names.
  Status open(bool is_list) {
    if (levels_.size() == kMaxNesting) return nests_too_deep();
    levels_.push_back({text_.size(), 0, is_list});
    return {};
  }

  // Leaves the open list or map. Returns "[]" or "{}" if it was empty, and otherwise "".
  std::string_view close() {
    const Level level = levels_.back();
    levels_.pop_back();
    text_.resize(level.prefix_size);
    if (level.members > 0) return "";
    return level.is_list ? "[]" : "{}";
  }

  // Moves to a member of the open map.
  void key(std::string_view name) {
    next_member();
    for (size_t plain = 0; !name.empty(); name.remove_prefix(plain)) {
      plain = static_cast<size_t>(
          std::ranges::find_if(name, [](char c) { return c == '~' || c == '/'; }) - name.begin());
      text_ += name.substr(0, plain);
      if (plain < name.size()) text_ += name[plain++] == '~' ? "~0" : "~1";
    }
  }

  // These change the current member's own pointer, until the next member.
  void extend(std::string_view segments) { text_ += segments; }
  void replace_last_segment(std::string_view name) {
    text_.replace(text_.rfind('/') + 1, kNotFound, name);
  }

  // Call it before each value. In a list, it moves to the next item.
  void begin_value() {
    if (!levels_.empty() && levels_.back().is_list) append(text_, next_member());
  }

 private:
  struct Level {
    size_t prefix_size;
    size_t members;
    bool is_list;
  };

  size_t next_member() {
    text_.resize(levels_.back().prefix_size);
    text_ += '/';
    return levels_.back().members++;
  }

  std::string text_;
  std::vector<Level> levels_;
};

// No span is empty, so the empty string is served as a pair of quotes.
inline std::string_view scalar_text(std::string_view decoded) {
  return decoded.empty() ? "\"\"" : decoded;
}

// Finds comments, which parsers pass over in silence: a document has some if `marker` occurs in it
// more often than in its keys and values.
class CommentTally {
 public:
  CommentTally(std::string_view document, char marker)
      : marker_(marker),
        unexplained_(static_cast<ptrdiff_t>(count_occurrences(document, {&marker, 1}))) {}

  void explain(std::string_view decoded) {
    if (unexplained_ > 0) unexplained_ -= std::ranges::count(decoded, marker_);
  }
  bool found_comments() const { return unexplained_ > 0; }

 private:
  char marker_;
  ptrdiff_t unexplained_;
};

}  // namespace fossick
