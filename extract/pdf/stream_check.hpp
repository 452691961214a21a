#pragma once

#include <string_view>

#include "base/deadline.hpp"

namespace fossick {

// PDFium passes over a stream that it cannot decode, and does not say so. This looks for one that
// is not an image. It inflates no more than `max_bytes`, and takes an encrypted file to be intact.
Result<bool> has_damaged_stream(std::string_view file, size_t max_bytes, const Deadline& deadline);

// True if a form may belong to a layer. A stream's own keys are never compressed.
bool may_have_layered_forms(std::string_view file);

}  // namespace fossick
