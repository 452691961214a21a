#pragma once

#include "api/call/arguments.hpp"
#include "api/call/call.hpp"

namespace fossick {

// True if a tool with these arguments can be asked about uncommitted work.
bool may_read_uncommitted(const Arguments& arguments);

// The uncommitted work that admitted arguments are about, as it is now. Null if they are about
// none. For `verified_files`, see VerifiedFiles.
Answer<std::shared_ptr<const Snapshot>> take_snapshot(Call& call, const Arguments& arguments,
                                                      const Scope& scope,
                                                      FunctionRef<std::string()> verified_files);

}  // namespace fossick
