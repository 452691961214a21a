#pragma once

#include <string_view>

namespace fossick {

// True if the path is that of a well-known credential file, or lies in a folder of them. A trailing
// slash says that it is a folder. docs/security.md has the list.
bool is_credential_path(std::string_view path);

}  // namespace fossick
