#include "base/encoding.hpp"

#include <cstdint>

#include "base/byte_search.hpp"
#include "base/platform/system.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// Latin-1 is by far the commonest case, and must work in a static executable, where iconv cannot.
std::string from_latin1(std::string_view text) {
  std::string converted;
  for (const char c : text) append_utf8(converted, static_cast<uint8_t>(c));
  return converted;
}

}  // namespace

std::optional<std::string> convert_to_utf8(std::string_view text, std::string_view encoding) {
  std::string name = lower_case(encoding);
  if (name == "utf-8" || name == "utf8") return std::nullopt;
  if (name == "iso-8859-1" || name == "latin1" || name == "latin-1") return from_latin1(text);
  return convert_with_system(text, name);
}

Result<std::string_view> as_plain_text(std::string_view bytes, std::string& storage) {
  if (has_utf16_mark(bytes)) {
    std::optional<std::string> converted = convert_to_utf8(bytes, "UTF-16");
    if (!converted) return invalid("it cannot be converted from UTF-16; save it as UTF-8");
    bytes = storage = std::move(*converted);
  }
  skip_prefix(bytes, kUtf8Mark);
  if (!bytes.contains('\r')) return bytes;
  storage = std::string(bytes);
  replace_all(storage, !storage.contains('\n') ? "\r" : "\r\n", "\n");
  return storage;
}

}  // namespace fossick
