#pragma once

#include <string>
#include <string_view>

namespace fossick {

// Puts *** in place of the user information of each http address, and of any that has a password.
std::string without_credentials(std::string_view text);

}  // namespace fossick
