#pragma once

#include "frontends/cli/git/change_flags.hpp"

namespace fossick {

// `which` has the arguments of history_diff that say what is compared.
Answer<ExitStatus> print_diff(Invocation& run, const ChangeOptions& options, Json which);

}  // namespace fossick
