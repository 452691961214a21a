#include "extract/symbol_font.hpp"

#include <array>

#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// The signs from a code on, as Unicode's mapping tables for these fonts have them.
struct Signs {
  SymbolFont font;
  char32_t first;
  std::u32string_view signs;
};

constexpr auto kSigns = std::to_array<Signs>({
    {SymbolFont::kSymbol, 0x20, U" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ"},
    {SymbolFont::kSymbol, 0x50, U"ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"},
    {SymbolFont::kSymbol, 0xa0,
     U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑"},
    {SymbolFont::kSymbol, 0xf1, U"〉∫"},
    {SymbolFont::kWingdings, 0x4a, U"☺😐☹"},
    {SymbolFont::kWingdings, 0x6c, U"●❍■☐"},
    {SymbolFont::kWingdings, 0xa7, U"▪☐"},
    {SymbolFont::kWingdings, 0xdf, U"←→↑↓"},
    {SymbolFont::kWingdings, 0xfb, U"✗✓☒☑"},
    {SymbolFont::kWingdings2, 0x4f, U"✗✓☒☑☒☒"},
    {SymbolFont::kWingdings2, 0xa3, U"☐"},
});

// 0 if it is unknown.
char32_t sign_of(char32_t code, SymbolFont font) {
  // Word stores such a font's codes from U+F000 on. Other characters fall back to an ordinary font.
  if (code >> 8 == 0xf0) code &= 0xff;
  if (code <= ' ' || code > 0xff) return code;
  for (const Signs& row : kSigns) {
    if (row.font == font && code - row.first < row.signs.size()) return row.signs[code - row.first];
  }
  return 0;
}

}  // namespace

SymbolFont symbol_font_named(std::string_view family) {
  if (equal_ignoring_case(family, "symbol")) return SymbolFont::kSymbol;
  if (equal_ignoring_case(family, "wingdings")) return SymbolFont::kWingdings;
  if (equal_ignoring_case(family, "wingdings 2")) return SymbolFont::kWingdings2;
  for (const char* other : {"wingdings 3", "webdings", "zapfdingbats", "zapf dingbats", "marlett",
                            "mt extra", "monotype sorts"}) {
    if (equal_ignoring_case(family, other)) return SymbolFont::kOther;
  }
  return SymbolFont::kNone;
}

bool add_in_font(MarkedText& out, std::string_view stored, SymbolFont font, const Marks& marks) {
  constexpr char kPrivateUseLead = '\xef';
  if (font == SymbolFont::kNone && !stored.contains(kPrivateUseLead)) {
    out.add(stored, marks);
    return true;
  }
  bool is_whole = true;
  while (!stored.empty()) {
    const Utf8Character character = decode_utf8(stored);
    stored.remove_prefix(character.size);
    const bool is_plain = font == SymbolFont::kNone && character.code >> 8 != 0xf0;
    const char32_t code = is_plain ? character.code : sign_of(character.code, font);
    std::string sign;
    if (code != 0) append_utf8(sign, code);
    code != 0 ? out.add(sign, marks) : out.part();
    is_whole &= code != 0;
  }
  return is_whole;
}

}  // namespace fossick
