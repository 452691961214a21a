#include "frontends/cli/print/text_width.hpp"

#include <utf8proc.h>

#include "base/platform/file.hpp"
#include "base/platform/system.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {

size_t width_of(std::string_view text) {
  size_t width = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const Utf8Character character = decode_utf8(rest);
    if (!character.valid) return text.size();
    width += static_cast<size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(character.code)));
    rest.remove_prefix(character.size);
  }
  return width;
}

std::string_view start_within(std::string_view text, size_t width) {
  size_t size = 0;
  for (size_t used = 0; size < text.size();) {
    const std::string_view character = text.substr(size, decode_utf8(text.substr(size)).size);
    used += width_of(character);
    if (used > width) break;
    size += character.size();
  }
  return text.substr(0, size);
}

std::string_view end_within(std::string_view text, size_t width) {
  for (size_t left = width_of(text); left > width && !text.empty();) {
    const size_t size = decode_utf8(text).size;
    left -= std::min(left, width_of(text.substr(0, size)));
    text.remove_prefix(size);
  }
  return text;
}

std::string aligned(std::string_view text, size_t width, Alignment alignment) {
  const size_t spaces = width - std::min(width, width_of(text));
  const size_t before =
      alignment == Alignment::kLeft ? 0 : spaces / (alignment == Alignment::kMiddle ? 2 : 1);
  return concat(std::string(before, ' '), text, std::string(spaces - before, ' '));
}

std::string aligned_number(uint64_t number, size_t width) {
  return concat(std::string(width - std::min(width, digits_of(number)), ' '), number);
}

size_t digits_of(uint64_t number) { return concat(number).size(); }

size_t output_columns() {
  constexpr size_t kUsualColumns = 80;
  const size_t named =
      parse_number<uint16_t>(environment_variable("COLUMNS").value_or("")).value_or(0);
  return named > 0 ? named : terminal_columns(kStandardOutput).value_or(kUsualColumns);
}

}  // namespace fossick
