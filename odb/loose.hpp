#pragma once

#include <string_view>

#include "pack/unpacker.hpp"

namespace fossick {

// Decodes the file of a loose object, and checks it against `id`.
Result<Object> decode_loose_object(std::string_view file, const ObjectId& id, size_t max_bytes,
                                   Inflater& inflater, const Deadline& deadline);

}  // namespace fossick
