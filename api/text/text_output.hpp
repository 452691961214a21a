#pragma once

#include <string_view>

namespace fossick {

// The parameters of an ANSI colour sequence.
namespace style {
inline constexpr std::string_view kPlain;
inline constexpr std::string_view kBold = "1";
inline constexpr std::string_view kRemoved = "31";
inline constexpr std::string_view kAdded = "32";
inline constexpr std::string_view kCommit = "33";
inline constexpr std::string_view kPath = "35";
inline constexpr std::string_view kPlace = "36";
}  // namespace style

// Where printed pages go.
class TextOutput {
 public:
  virtual ~TextOutput() = default;

  void print(std::string_view text) { print(text, style::kPlain); }
  virtual void print(std::string_view text, std::string_view style) = 0;
  // One line that is no part of the answer.
  virtual void note(std::string_view message) = 0;
  virtual bool has_colour() const = 0;
};

}  // namespace fossick
