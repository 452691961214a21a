// The commands for bound sources. Each is a process of its own, so the record carries the state
// from one to the next.
#pragma once

#include "api/session/session.hpp"
#include "frontends/cli/command_line.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

// Binds the session's sources, and goes on where `record` ends, if one is named.
Answer<Evidence*> resume_run(Session& session, const std::string& record);

// bind, preload, coverage and check-citations.
Result<ExitStatus> run_evidence_command(const CommandLine& line, Console& console);

}  // namespace fossick
