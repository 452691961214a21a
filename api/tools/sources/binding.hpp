#pragma once

#include <string>
#include <vector>

#include "api/session/session.hpp"
#include "api/tools/sources/source.hpp"

namespace fossick {

// The sources that a session's options name, as they are at the pin.
struct Binding {
  // Binds every source, or fails. Each source may take as long as one call.
  static Answer<Binding> of(Session& session);

  // The binding as JSON: the same bytes for the same content and options. Its last member is the
  // SHA-256 of the object without that member.
  std::string json() const;

  ObjectId revision;
  std::vector<std::string> read_scope;
  Json request;
  std::vector<Source> sources;
};

}  // namespace fossick
