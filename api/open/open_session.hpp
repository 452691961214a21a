// Puts a session together from the components that this build has. Only this folder knows which.
#pragma once

#include <memory>
#include <optional>

#include "api/open/tool_list.hpp"
#include "api/session/session.hpp"

namespace fossick {

// As Session::open, with the tools that the options grant. If the options name sources,
// bind_sources() must follow.
Result<std::unique_ptr<Session>> open_session(Options options, const FrontEnd& front_end = {});

inline bool names_sources(const Options& options) {
  return !options.sources.empty() || !options.text_sources.empty() || !options.changes.empty();
}

// Attaches the evidence, and begins no step.
Answer<Evidence*> bind_sources(Session& session);

// For a front end that lives long: fixes the tags, binds any sources, and begins the first step.
Answer<> begin_run(Session& session);

}  // namespace fossick
