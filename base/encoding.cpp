#include "base/encoding.hpp"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <memory>

#include "base/byte_search.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

// By far the commonest, and it must also work in a static executable, where iconv can load nothing.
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
  iconv_t handle = iconv_open("UTF-8", name.c_str());
  if (reinterpret_cast<intptr_t>(handle) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(handle, iconv_close);

  std::string input(text);
  char* from = input.data();
  size_t from_left = input.size();
  std::string output;
  while (from_left > 0) {
    const size_t done = output.size();
    size_t to_left = 2 * from_left + 64;
    output.resize(done + to_left);
    char* to = &output[done];
    if (iconv(handle, &from, &from_left, &to, &to_left) == SIZE_MAX && errno != E2BIG) {
      return std::nullopt;
    }
    output.resize(output.size() - to_left);
  }
  return output;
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
