#include "extract/pdf/stream_check.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <array>

#include "base/byte_search.hpp"
#include "base/bytes.hpp"
#include "base/function_ref.hpp"

namespace fossick {
namespace {

// Returns false if the stream ends early, or fails its checksum.
bool inflates(std::string_view input, size_t& bytes_left) {
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  std::array<Bytef, 32 * kKiB> discarded;
  int outcome = Z_OK;
  while (outcome == Z_OK && stream.total_out < bytes_left) {
    stream.next_out = discarded.data();
    stream.avail_out = discarded.size();
    outcome = inflate(&stream, Z_NO_FLUSH);
  }
  bytes_left -= std::min<size_t>(bytes_left, stream.total_out);
  inflateEnd(&stream);
  return outcome == Z_OK || outcome == Z_STREAM_END;
}

// Calls `visit` with each stream's dictionary and data, until it returns false.
void visit_streams(std::string_view file,
                   FunctionRef<bool(std::string_view, std::string_view)> visit) {
  for (size_t start = find_bytes(file, "stream"); start != kNotFound;
       start = find_bytes(file, "stream")) {
    const std::string_view before = trim_end(file.substr(0, start));
    file.remove_prefix(start + std::string_view("stream").size());
    if (!before.ends_with(">>")) continue;
    skip_prefix(file, "\r");
    skip_prefix(file, "\n");
    const std::string_view data = file.substr(0, find_bytes(file, "endstream"));
    file.remove_prefix(data.size());
    if (!visit(before.substr(before.rfind(" obj") + 1), data)) return;
  }
}

}  // namespace

Result<bool> has_damaged_stream(std::string_view file, size_t max_bytes, const Deadline& deadline) {
  if (contains(file, "/Encrypt")) return false;
  bool is_damaged = false;
  visit_streams(file, [&](std::string_view keys, std::string_view data) {
    // Images, fonts and colour profiles hold no text.
    const bool may_hold_text = !keys.contains("/BitsPerComponent") && !keys.contains("/Length1") &&
                               !keys.contains("Type1C") && !keys.contains("/N ");
    const size_t filter = keys.find("/Filter");
    if (!may_hold_text || filter == kNotFound || trim(data).empty()) return true;
    const std::string_view name =
        trim_start(keys.substr(filter + std::string_view("/Filter").size()), " \r\n[");
    if (name.starts_with("/Fl")) {
      is_damaged = !inflates(data, max_bytes);
    } else if (name.starts_with('/')) {
      is_damaged = std::ranges::none_of(split("/A /LZW /R /CC /DCT /J /Crypt", ' '),
                                        [name](auto known) { return name.starts_with(known); });
    }
    return !is_damaged && max_bytes > 0 && deadline.check().ok();
  });
  TRY(deadline.check());
  return is_damaged;
}

bool may_have_layered_forms(std::string_view file) {
  bool is_found = false;
  visit_streams(file, [&is_found](std::string_view keys, std::string_view /*data*/) {
    is_found = keys.contains("/Form") && keys.contains("/OC");
    return !is_found;
  });
  return is_found;
}

}  // namespace fossick
