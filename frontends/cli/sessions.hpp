// How commands open their session. None is ever destroyed: the process is about to end, which frees
// it far sooner.
#pragma once

#include "api/open/open_session.hpp"
#include "base/platform/confine.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

Result<Session*> open_unconfined(Options options);
Result<Session*> open_confined(Options options, Confinement* achieved = nullptr);
// As open_confined(), but the repository need not have a commit yet.
Result<Session*> open_for_serving(Options options, Confinement& achieved);

// What of git's variables those two obey.
GitEnvironment git_environment_for(const Options& options);

// Checks the number of words after a command.
Status expect_words(const CommandLine& line, size_t min, size_t max, std::string_view usage);

}  // namespace fossick
