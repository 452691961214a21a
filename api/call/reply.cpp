#include "fossick/reply.hpp"

#include "api/call/reply_json.hpp"

namespace fossick {

std::string Refusal::sentence() const {
  return concat("Fossick refused this history read: ", code, ". ", message, ' ', remediation);
}

std::string Refusal::json() const { return to_json(*this); }

std::string Citation::json() const { return to_json(*this); }

}  // namespace fossick
