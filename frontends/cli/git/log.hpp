#pragma once

#include "frontends/cli/git/log_output.hpp"

namespace fossick {

// The flags that log, show, reflog and stash share.
std::vector<FlagGroup> log_groups();

// A command that `shows` prints patches unless it is told otherwise.
Answer<ExitStatus> print_log(Invocation& run, bool shows);

// `words` are a ref and paths.
Answer<ExitStatus> print_reflog(Invocation& run, std::span<const std::string> words,
                                LogOutput::Options options);

}  // namespace fossick
