#pragma once

#include <string_view>

namespace fossick {

// The first mail address in `line`, with its angle brackets if it has them. Empty if there is none.
// A remote, a package's version and a file's name may have an @ too, and are passed over.
std::string_view find_mail_address(std::string_view line);

}  // namespace fossick
