#include "extract/word/word_math.hpp"

#include <array>

#include "base/byte_search.hpp"
#include "extract/word/word_styles.hpp"

namespace fossick {
namespace {

// In a pattern, <name> stands for that child.
constexpr auto kPatterns = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"f", "(<num>)/(<den>)"},
    {"sSup", "<e>^{<sup>}"},
    {"sSub", "<e>_{<sub>}"},
    {"sSubSup", "<e>_{<sub>}^{<sup>}"},
    {"sPre", " _{<sub>}^{<sup>}<e>"},
    {"rad", " ^{<deg>}√(<e>)"},
    {"nary", "_{<sub>}^{<sup>} <e>"},
    {"func", "<fName> <e>"},
    {"limLow", "<e>_{<lim>}"},
    {"limUpp", "<e>^{<lim>}"},
    {"bar", "bar(<e>)"},
    {"acc", "<e>"},
    {"box", "<e>"},
});

// NOLINTBEGIN(misc-no-recursion): elements nest no deeper than kMaxNesting.
struct EquationWriter {
  std::string text;
  bool is_whole = true;

  void add_children(XmlElement parent, std::string_view separator = "") {
    bool is_first = true;
    for (const XmlElement child : parent) {
      if (child.name().ends_with("Pr")) continue;
      if (!std::exchange(is_first, false)) text += separator;
      add(child);
    }
  }

  void add_pattern(XmlElement element, std::string_view pattern) {
    while (!pattern.empty()) {
      text += take_until(pattern, '<');
      add_children(element[take_until(pattern, '>')]);
    }
  }

  void add(XmlElement element) {
    const std::string_view name = element.name();
    const XmlElement properties = element[concat(name, "Pr")];
    const auto sign = [&](std::string_view key, std::string_view usual) {
      return properties[key] ? value_of(properties[key]) : usual;
    };
    if (name == "r") return add_run(element);
    if (name == "e" || name == "oMath" || name == "ins") return add_children(element);
    if (name == "oMathPara" || name == "eqArr") return add_children(element, "; ");
    if (name == "mr") return add_children(element, ", ");
    if (name == "d" || name == "m") {
      text += name == "d" ? sign("begChr", "(") : "";
      add_children(element, name == "d" ? sign("sepChr", "|") : "; ");
      text += name == "d" ? sign("endChr", ")") : "";
      return;
    }
    if (name == "f" && sign("type", "") == "noBar") return add_pattern(element, "<num>; <den>");
    const auto* pattern =
        std::ranges::find(kPatterns, name, &decltype(kPatterns)::value_type::first);
    if (pattern == kPatterns.end()) {
      is_whole &= name.starts_with("bookmark");
      return;
    }
    if (name == "nary") text += sign("chr", "∫");
    add_pattern(element, pattern->second);
    if (name == "acc") text += sign("chr", "\u0302");
  }

  void add_run(XmlElement run) {
    for (const XmlElement child : run) {
      RunFormat format;
      if (child.name() == "rPr") format.apply(child);
      is_whole &= format.is_hidden != true && format.is_struck != true &&
                  format.font.value_or(SymbolFont::kNone) == SymbolFont::kNone;
      is_whole &=
          child.name() == "rPr" || child.name() == "t" || child.name() == "lastRenderedPageBreak";
      if (child.name() == "t") text += child.text();
    }
  }
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::optional<std::string> equation_text(XmlElement equation) {
  EquationWriter writer;
  writer.add(equation);
  if (!writer.is_whole) return std::nullopt;
  for (const char* empty : {" ^{}", "^{}", "_{}"}) replace_all(writer.text, empty, "");
  return std::move(writer.text);
}

}  // namespace fossick
