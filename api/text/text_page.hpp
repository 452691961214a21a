#pragma once

#include "api/call/call.hpp"
#include "fossick/reply.hpp"

namespace fossick {

// A page as a model gets it with pageFormat "text": a line with its cursor, labels and counts, and
// then what the matching command prints.
std::string text_page(const Reply& reply, Call& call);

}  // namespace fossick
