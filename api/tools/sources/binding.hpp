#pragma once

#include <string>
#include <vector>

#include "api/session/session.hpp"
#include "api/tools/sources/source.hpp"

namespace fossick {

// The sources that a session's options name, as they are at the pin.
struct Binding {
  // All or nothing. Each source has the time of one call.
  static Answer<Binding> of(Session& session);

  // The same bytes for the same content and options. The last member is the SHA-256 of the object
  // as it is without that member.
  std::string json() const;

  ObjectId revision;
  std::vector<std::string> read_scope;
  Json request;
  std::vector<Source> sources;
};

}  // namespace fossick
