#pragma once

#include "odb/object_reader.hpp"
#include "odb/tree.hpp"

namespace fossick {

// The text by which git compares a submodule.
inline std::string submodule_text(const ObjectId& commit) {
  return concat("Subproject commit ", commit.hex(), '\n');
}

// Why content is read. Only kServing checks a blob's hash; see read_hashed_blob().
enum class Purpose : uint8_t { kCounting, kServing };

// The bytes that git compares for an entry other than a folder. An absent entry has none.
inline Result<SharedBytes> read_content(ObjectReader& reader, const Entry& entry, size_t max_bytes,
                                        Purpose purpose) {
  if (entry.is_blob()) {
    return purpose == Purpose::kServing ? reader.read_hashed_blob(entry.id, max_bytes)
                                        : reader.read(entry.id, ObjectType::kBlob, max_bytes);
  }
  return entry.exists() ? SharedBytes::copy_of(submodule_text(entry.id)) : SharedBytes();
}

}  // namespace fossick
