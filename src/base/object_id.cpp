#include "base/object_id.hpp"

#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr std::array<std::string_view, 5> kTypeNames = {"", "commit", "tree", "blob", "tag"};

constexpr uint8_t kNotHex = 0xf0;
constexpr auto kHexValues = [] {
  std::array<uint8_t, 256> values{};
  for (size_t byte = 0; byte < values.size(); ++byte) {
    const size_t value = kHexDigits.find(to_lower(static_cast<char>(byte)));
    values[byte] = value == kNotFound ? kNotHex : static_cast<uint8_t>(value);
  }
  return values;
}();

}  // namespace

std::string_view type_name(ObjectType type) { return kTypeNames[static_cast<size_t>(type)]; }

std::optional<ObjectType> parse_type_name(std::string_view name) {
  for (size_t type = 1; type < kTypeNames.size(); ++type) {
    if (kTypeNames[type] == name) return static_cast<ObjectType>(type);
  }
  return std::nullopt;
}

std::string to_hex(std::string_view bytes) {
  std::string hex(2 * bytes.size(), '\0');
  char* out = hex.data();
  for (const char byte : bytes) {
    *out++ = kHexDigits[static_cast<uint8_t>(byte) >> 4];
    *out++ = kHexDigits[static_cast<uint8_t>(byte) & 0xf];
  }
  return hex;
}

bool is_lower_hex(std::string_view text) { return text.find_first_not_of(kHexDigits) == kNotFound; }

std::optional<ObjectId> ObjectId::from_hex(std::string_view hex, HashKind kind) {
  if (hex.size() != hex_size(kind)) return std::nullopt;
  ObjectId id;
  id.size_ = static_cast<uint8_t>(kind);
  unsigned all_digits = 0;
  for (size_t i = 0; i < raw_size(kind); ++i) {
    const unsigned high = kHexValues[byte_at(hex, 2 * i)];
    const unsigned low = kHexValues[byte_at(hex, 2 * i + 1)];
    all_digits |= high | low;
    id.bytes_[i] = static_cast<char>(high << 4 | low);
  }
  if ((all_digits & kNotHex) != 0) return std::nullopt;
  return id;
}

}  // namespace fossick
