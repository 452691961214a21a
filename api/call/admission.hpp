// The checks that every call passes, in this order: arguments, bounds, cursor, paths, revisions.
#pragma once

#include "api/call/cursors.hpp"

namespace fossick {

// Takes a parsed request to the place where its page begins. `call_number` counts from 1.
Answer<Cursor> admit_call(Call& call, const Tool& tool, std::unique_ptr<Arguments> arguments,
                          uint64_t call_number, Cursors& cursors,
                          FunctionRef<std::string()> verified_files);

}  // namespace fossick
