#pragma once

#include "odb/object_reader.hpp"
#include "odb/tree.hpp"

namespace fossick {

// The text by which git compares a submodule.
inline std::string submodule_text(const ObjectId& commit) {
  return concat("Subproject commit ", commit.hex(), '\n');
}

// Text that is served is hashed first.
enum class Purpose : uint8_t { kCounting, kServing };

// What git compares of an entry that is no folder. An absent one is empty.
inline Result<SharedBytes> read_content(ObjectReader& reader, const Entry& entry, size_t max_bytes,
                                        Purpose purpose) {
  if (entry.is_blob()) {
    return purpose == Purpose::kServing ? reader.read_hashed_blob(entry.id, max_bytes)
                                        : reader.read(entry.id, ObjectType::kBlob, max_bytes);
  }
  return entry.exists() ? SharedBytes::copy_of(submodule_text(entry.id)) : SharedBytes();
}

}  // namespace fossick
