#pragma once

#include "api/session/session.hpp"
#include "base/platform/confine.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

// Describes the repository and this process, and says what to do about anything that is amiss.
ExitStatus print_diagnosis(Session& session, const Confinement& confinement, Console& console,
                           bool as_json);

void print_limits(const Limits& limits, Console& console, bool as_json);

}  // namespace fossick
