#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <string_view>

#include "api/session/session.hpp"

namespace fossick {

// JSON-RPC's own error codes, and one of MCP's.
enum class RpcCode : int16_t {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kInternalError = -32603,
  kUnsupportedVersion = -32022,
};

std::string error_response(const Json& id, RpcCode code, std::string_view message, Json data = {});

// Answers one MCP message, or a batch of them, in either era of the protocol: a request that names
// its version in `_meta` gets the stateless revision, and any other those of the `initialize`
// handshake. Nothing is remembered between messages. Returns nullopt if no response is due.
std::optional<std::string> respond(Session& session, const Json& message,
                                   const std::atomic<bool>* cancelled);

}  // namespace fossick
