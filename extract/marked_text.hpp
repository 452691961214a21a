#pragma once

#include <string>
#include <string_view>

namespace fossick {

// How a piece of text is set, from the outside in. Each character is one of the constants below.
using Marks = std::string;

inline constexpr char kRaised = '^';   // 10^{6}
inline constexpr char kLowered = '_';  // 101_{2}
inline constexpr char kStruck = '~';   // ~~never~~

// The bytes that marks put into a text.
inline constexpr std::string_view kMarkBytes = "^_~{}";

inline constexpr std::string_view kTickedBox = "☒";
inline constexpr std::string_view kEmptyBox = "☐";

// Builds the plain text of one block, and spells out the formatting that changes its meaning.
class MarkedText {
 public:
  void add(std::string_view piece, const Marks& marks);

  // Keeps the texts before and after this point from reading as one word or number.
  void part() { must_part_ = true; }

  // Marks do not reach across it.
  void end_line() {
    close_marks(0);
    text_ += '\n';
  }

  std::string_view so_far() const { return text_; }
  std::string take();

 private:
  void close_marks(size_t kept);

  std::string text_;
  Marks open_;
  bool must_part_ = false;
};

}  // namespace fossick
