#pragma once

#include "extract/html/style_sheets.hpp"
#include "extract/list_number.hpp"
#include "extract/symbol_font.hpp"

namespace fossick {

// What an element's style means for its text.
struct Appearance {
  // These pass to its children.
  Marks marks;
  SymbolFont font = SymbolFont::kNone;
  bool keeps_spaces = false;
  bool is_invisible = false;
  bool is_tiny = false;
  std::string colour = "#000000";
  std::string background = "#ffffff";    // Empty if it is no plain colour.
  std::optional<NumberStyle> numbering;  // Absent for bullets.

  // These do not.
  bool is_removed = false;  // Nothing of it is shown.
  bool takes_no_room = false;
  bool stands_apart = false;  // It may not touch its neighbours.
  bool parts_children = false;
  bool is_list_item = false;
  bool generates_words = false;

  // True if its own text takes up room, but cannot be read.
  bool hides_text() const {
    return is_invisible || is_tiny || colour == "transparent" || colour == background;
  }

  // False for a declaration that is known to leave the text as it is.
  static bool depends_on(const Declaration& declaration);

  static Result<Appearance> of(const PageElement& element, const Appearance& parent,
                               StyleSheets& sheets);
};

}  // namespace fossick
