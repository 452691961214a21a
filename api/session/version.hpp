#pragma once

namespace fossick {

// The build passes the project's version.
inline constexpr const char* kVersion = FOSSICK_VERSION;

}  // namespace fossick
