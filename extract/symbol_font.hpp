#pragma once

#include <cstdint>
#include <string_view>

#include "extract/marked_text.hpp"

namespace fossick {

// Fonts that draw other signs than the letters that are stored: in Symbol, m is μ.
enum class SymbolFont : uint8_t { kNone, kSymbol, kWingdings, kWingdings2, kOther };

SymbolFont symbol_font_named(std::string_view family);

// Adds `stored` as `font` draws it. Returns false if it had to leave out a sign that is unknown.
bool add_in_font(MarkedText& out, std::string_view stored, SymbolFont font, const Marks& marks);

}  // namespace fossick
