#pragma once

#include "api/session/session.hpp"

namespace fossick {

inline constexpr size_t kMaxMessageBytes = kMiB;

// Serves MCP over two descriptors, one message a line, until the input ends and every call that it
// held is answered, or until the output closes. Calls run on threads of their own, so that input is
// still read meanwhile.
void serve_mcp(Session& session, int input, int output);

}  // namespace fossick
