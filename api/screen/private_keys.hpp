#pragma once

#include <string_view>

namespace fossick {

// True if a file is a private key, perhaps beside certificates and comments. Code that quotes a
// key's header is not. It looks only at the two ends of almost any other file.
bool is_private_key(std::string_view content);

}  // namespace fossick
