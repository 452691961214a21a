#pragma once

#include <string_view>

#include "odb/layout.hpp"

namespace fossick {

// The value of an environment variable, or the empty string.
std::string_view environment_variable(const char* name);

// GIT_DIR and its kin.
GitEnvironment read_git_environment();

}  // namespace fossick
