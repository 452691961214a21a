#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace fossick {

// The columns that a terminal gives to `text`. If it is not UTF-8, its bytes.
size_t width_of(std::string_view text);

// The longest beginning, or end, that has at most `width` columns.
std::string_view start_within(std::string_view text, size_t width);
std::string_view end_within(std::string_view text, size_t width);

enum class Alignment : uint8_t { kLeft, kMiddle, kRight };

// Adds spaces up to `width`.
std::string aligned(std::string_view text, size_t width, Alignment alignment = Alignment::kLeft);
std::string aligned_number(uint64_t number, size_t width);
size_t digits_of(uint64_t number);

// COLUMNS, or the terminal's, or 80.
size_t output_columns();

}  // namespace fossick
