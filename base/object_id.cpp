#include "base/object_id.hpp"

#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr std::string_view kHexDigits = "0123456789abcdef";
constexpr std::array<std::string_view, 5> kTypeNames = {"", "commit", "tree", "blob", "tag"};

// hex_digit() and decode_hex() avoid tables and branches, so that the compiler vectorises them.
char hex_digit(uint8_t value) { return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10)); }

template <size_t kSize>
bool decode_hex(std::string_view hex, char* bytes) {
  std::array<uint8_t, 2 * kSize> values{};
  uint8_t invalid = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const auto digit = static_cast<uint8_t>(hex[i] - '0');
    const auto letter = static_cast<uint8_t>((hex[i] | 0x20) - 'a');
    invalid |=
        static_cast<uint8_t>(static_cast<uint8_t>(digit > 9) & static_cast<uint8_t>(letter > 5));
    values[i] = std::min(digit, static_cast<uint8_t>(letter + 10));
  }
  for (size_t i = 0; i < kSize; ++i)
    bytes[i] = static_cast<char>(values[2 * i] << 4 | values[2 * i + 1]);
  return invalid == 0;
}

}  // namespace

std::string_view type_name(ObjectType type) { return kTypeNames[static_cast<size_t>(type)]; }

std::optional<ObjectType> parse_type_name(std::string_view name) {
  for (size_t type = 1; type < kTypeNames.size(); ++type) {
    if (kTypeNames[type] == name) return static_cast<ObjectType>(type);
  }
  return std::nullopt;
}

std::string to_hex(std::string_view bytes) {
  std::string hex;
  hex.resize_and_overwrite(2 * bytes.size(), [bytes](char* out, size_t size) {
    for (const char byte : bytes) {
      *out++ = hex_digit(static_cast<uint8_t>(byte) >> 4);
      *out++ = hex_digit(static_cast<uint8_t>(byte) & 0xf);
    }
    return size;
  });
  return hex;
}

bool is_lower_hex(std::string_view text) { return text.find_first_not_of(kHexDigits) == kNotFound; }

std::optional<ObjectId> ObjectId::from_hex(std::string_view hex, HashKind kind) {
  if (hex.size() != hex_size(kind)) return std::nullopt;
  ObjectId id;
  id.size_ = static_cast<uint8_t>(kind);
  const bool valid = kind == HashKind::kSha1
                         ? decode_hex<raw_size(HashKind::kSha1)>(hex, id.bytes_.data())
                         : decode_hex<raw_size(HashKind::kSha256)>(hex, id.bytes_.data());
  if (!valid) return std::nullopt;
  return id;
}

}  // namespace fossick
