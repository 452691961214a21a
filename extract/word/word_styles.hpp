#pragma once

#include <map>
#include <optional>

#include "extract/symbol_font.hpp"
#include "extract/word/word_package.hpp"

namespace fossick {

// The properties of a run that decide what a reader sees. Each is absent if nothing has set it.
struct RunFormat {
  std::optional<bool> is_hidden;
  std::optional<bool> is_struck;
  std::optional<bool> is_doubly_struck;
  std::optional<char> script;  // kRaised, kLowered or 0.
  std::optional<char> shift;   // The same, by a distance from the baseline.
  std::optional<SymbolFont> font;
  std::optional<bool> is_white;
  std::optional<bool> is_shaded;
  std::optional<bool> is_too_faint;  // Tiny, or without any ink.
  bool has_unknown_property = false;

  // Sets what an `rPr` sets.
  void apply(XmlElement properties);
  // Lays a style of another kind over this. Switches that both turn on end up off.
  void add_style(const RunFormat& style);

  Marks marks() const;
};

// True for a `shd` that is not blank.
bool is_shading(XmlElement shading);

// The part of styles, with each style's inheritance worked out on first use.
class WordStyles {
 public:
  struct Style {
    std::string_view id;
    RunFormat run;
    XmlElement list_id;  // `numId` and `ilvl`, if the style is numbered.
    XmlElement list_level;
    bool is_shaded = false;
  };

  explicit WordStyles(XmlElement styles);

  const RunFormat& defaults() const { return defaults_; }

  // `kind` is "paragraph", "character" or "table". An unknown id gives that kind's default.
  const Style& find(std::string_view kind, std::string_view id);

 private:
  RunFormat defaults_;
  std::map<std::string_view, XmlElement> by_id_;
  std::map<std::string_view, std::string_view> default_ids_;
  std::map<std::string_view, Style> resolved_;
};

}  // namespace fossick
