#pragma once

#include <string>
#include <string_view>

namespace fossick {

// The encoding that a page declares near its start, by its name in iconv. Empty if it declares
// none.
std::string declared_encoding(std::string_view page);

}  // namespace fossick
