#include "base/digest.hpp"

// OpenSSL's newer EVP interface reads a configuration file and loads providers on first use, which
// takes longer than a whole small call. The direct functions run the same assembly.
#define OPENSSL_SUPPRESS_DEPRECATED

#include <libdeflate.h>
#include <openssl/sha.h>

#include "base/strings.hpp"

namespace fossick {
namespace {

template <class Context, auto kStart, auto kUpdate, auto kFinish>
ObjectId run_digest(HashKind kind, const auto& visit_parts) {
  Context context;
  kStart(&context);
  visit_parts([&context](std::string_view part) { kUpdate(&context, part.data(), part.size()); });
  std::array<char, SHA256_DIGEST_LENGTH> raw{};
  kFinish(reinterpret_cast<unsigned char*>(raw.data()), &context);
  return ObjectId::from_raw({raw.data(), raw_size(kind)});
}

ObjectId digest_of(HashKind kind, const auto& visit_parts) {
  return kind == HashKind::kSha1
             ? run_digest<SHA_CTX, SHA1_Init, SHA1_Update, SHA1_Final>(kind, visit_parts)
             : run_digest<SHA256_CTX, SHA256_Init, SHA256_Update, SHA256_Final>(kind, visit_parts);
}

}  // namespace

ObjectId digest(HashKind kind, std::initializer_list<std::string_view> parts) {
  return digest_of(kind, [parts](const auto& add) { std::ranges::for_each(parts, add); });
}

ObjectId digest_stream(HashKind kind, FunctionRef<std::string_view()> next) {
  return digest_of(kind, [next](const auto& add) {
    for (std::string_view part = next(); !part.empty(); part = next()) add(part);
  });
}

bool ends_in_own_digest(HashKind kind, std::string_view file) {
  const size_t end = file.size() - raw_size(kind);
  return digest(kind, {file.substr(0, end)}).raw() == file.substr(end);
}

ObjectId hash_object(HashKind kind, ObjectType type, std::string_view content) {
  return digest(kind, {concat(type_name(type), ' ', content.size(), '\0'), content});
}

// RFC 2104.
ObjectId hmac_sha256(std::string_view key, std::string_view message) {
  std::string block(key.size() > SHA256_CBLOCK ? digest(HashKind::kSha256, {key}).raw() : key);
  block.resize(SHA256_CBLOCK);
  const auto digest_with_pad = [&block](char pad, std::string_view text) {
    std::string padded = block;
    for (char& byte : padded) byte = static_cast<char>(byte ^ pad);
    return digest(HashKind::kSha256, {padded, text});
  };
  return digest_with_pad(0x5c, digest_with_pad(0x36, message).raw());
}

uint32_t crc32_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

}  // namespace fossick
