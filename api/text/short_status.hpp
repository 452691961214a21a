// The lines of `git status --short --branch`.
#pragma once

#include "api/text/text_output.hpp"
#include "base/function_ref.hpp"
#include "fossick/tools/status.hpp"

namespace fossick {

// git's two letters for an entry.
std::string status_letters(const StatusEntry& entry);

// The first line, without its end.
std::string short_branch_line(const StatusPage& page);

// `name_of` quotes a path. `letters` stand in for the usual ones.
void print_short_status(TextOutput& output, const StatusEntry& entry,
                        FunctionRef<std::string(std::string_view path)> name_of,
                        std::string letters = "");

}  // namespace fossick
