#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace fossick {

// Each value is the size of a digest in bytes.
enum class HashKind : uint8_t { kSha1 = 20, kSha256 = 32 };

constexpr size_t raw_size(HashKind kind) { return static_cast<size_t>(kind); }
constexpr size_t hex_size(HashKind kind) { return 2 * raw_size(kind); }

// The values are those that packs store.
enum class ObjectType : uint8_t { kUnknown = 0, kCommit = 1, kTree = 2, kBlob = 3, kTag = 4 };

std::string_view type_name(ObjectType type);
std::optional<ObjectType> parse_type_name(std::string_view name);

std::string to_hex(std::string_view bytes);
bool is_lower_hex(std::string_view text);

// A SHA-1 or SHA-256 digest. The default value names no object, and is empty().
class ObjectId {
 public:
  ObjectId() = default;

  // `raw` must have the size of a HashKind.
  static ObjectId from_raw(std::string_view raw) {
    ObjectId id;
    id.size_ = static_cast<uint8_t>(raw.size());
    if (raw.size() == raw_size(HashKind::kSha1)) {  // Constant sizes make the copies inline.
      std::memcpy(id.bytes_.data(), raw.data(), raw_size(HashKind::kSha1));
    } else {
      std::memcpy(id.bytes_.data(), raw.data(), raw_size(HashKind::kSha256));
    }
    return id;
  }

  // Accepts exactly the digits of one whole id, in either case.
  static std::optional<ObjectId> from_hex(std::string_view hex, HashKind kind);

  bool empty() const { return size_ == 0; }
  HashKind kind() const { return static_cast<HashKind>(size_); }
  std::string_view raw() const { return {bytes_.data(), size_}; }
  std::string hex() const { return to_hex(raw()); }

  friend bool operator==(const ObjectId& a, const ObjectId& b) {
    return std::memcmp(&a, &b, sizeof(ObjectId)) == 0;
  }
  friend bool operator<(const ObjectId& a, const ObjectId& b) { return a.raw() < b.raw(); }

  // A repository can name arbitrary ids without holding their objects, as for submodules. To resist
  // crafted collisions, hash every byte with a secret key: an address, which the system randomises.
  size_t hash() const {
    static constexpr char kAnchor = 0;
    const uint64_t key = reinterpret_cast<uintptr_t>(&kAnchor) * 0x9e3779b97f4a7c15;
    const auto words = std::bit_cast<std::array<uint64_t, 4>>(bytes_);
    return multiply_and_fold(words[0] ^ key, words[1] ^ std::rotl(key, 17)) +
           multiply_and_fold(words[2] ^ std::rotl(key, 31), words[3] ^ std::rotl(key, 47));
  }

 private:
  static uint64_t multiply_and_fold(uint64_t a, uint64_t b) {
    const auto product = static_cast<__uint128_t>(a) * b;
    return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
  }

  std::array<char, raw_size(HashKind::kSha256)> bytes_{};
  uint8_t size_ = 0;
};

}  // namespace fossick

template <>
struct std::hash<fossick::ObjectId> {
  size_t operator()(const fossick::ObjectId& id) const { return id.hash(); }
};
