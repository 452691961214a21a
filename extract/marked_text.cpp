#include "extract/marked_text.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace fossick {

void MarkedText::add(std::string_view piece, const Marks& marks) {
  if (piece.empty()) return;
  // Space lies outside marks, so that they hug their words.
  const std::string_view words = trim_start(piece);
  const size_t shared =
      static_cast<size_t>(std::ranges::mismatch(open_, marks).in1 - open_.begin());
  if (!words.empty()) close_marks(shared);
  text_ += piece.substr(0, piece.size() - words.size());
  if (std::exchange(must_part_, false) && !words.empty() && !text_.empty() &&
      marks.size() == shared) {
    const bool are_apart = std::string_view(" \t\n([{\"'/").contains(text_.back()) ||
                           (std::string_view(",.;:!?)]}\"'/").contains(words[0]) &&
                            (words.size() == 1 || !is_digit(words[1])));
    if (!are_apart) text_ += ' ';
  }
  if (words.empty()) return;
  for (const char mark : std::string_view(marks).substr(shared))
    append(text_, mark, mark == kStruck ? kStruck : '{');
  open_ = marks;
  text_ += words;
}

std::string MarkedText::take() {
  close_marks(0);
  must_part_ = false;
  return std::exchange(text_, {});
}

void MarkedText::close_marks(size_t kept) {
  for (; open_.size() > kept; open_.pop_back())
    text_.insert(trim_end(text_).size(), open_.back() == kStruck ? "~~" : "}");
}

}  // namespace fossick
