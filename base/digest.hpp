#pragma once

#include <initializer_list>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/object_id.hpp"

namespace fossick {

// The digest of `parts`, joined.
ObjectId digest(HashKind kind, std::initializer_list<std::string_view> parts);

// The digest of the parts that `next` returns, up to the first empty one.
ObjectId digest_stream(HashKind kind, FunctionRef<std::string_view()> next);

// True if `file` ends in the digest of all its earlier bytes. It must be at least a digest long.
bool ends_in_own_digest(HashKind kind, std::string_view file);

// The id that git gives to an object.
ObjectId hash_object(HashKind kind, ObjectType type, std::string_view content);

// git treats the empty tree as present in every repository, stored or not.
inline ObjectId empty_tree_id(HashKind kind) { return hash_object(kind, ObjectType::kTree, ""); }

ObjectId hmac_sha256(std::string_view key, std::string_view message);

// The CRC-32 of zlib and of pack indexes.
uint32_t crc32_of(std::string_view bytes);

}  // namespace fossick
