#pragma once

#include "odb/layout.hpp"

namespace fossick {

// GIT_DIR and its kin.
GitEnvironment read_git_environment();

}  // namespace fossick
