#pragma once

#include "api/session/session.hpp"
#include "base/function_ref.hpp"
#include "frontends/cli/console.hpp"

namespace fossick {

// Follows a tool's cursors for a command, and reports the refusals that it meets.
struct Pager {
  Session& session;
  Console& console;
  bool prints_json = false;
  bool passes_refusals = true;  // Goes on after one that has a skipCursor.
  Caller caller = Caller::kModel;

  // `on_page` returns false to stop.
  ExitStatus run(const Tool& tool, const Result<Json>& arguments,
                 FunctionRef<bool(const Reply&)> on_page) const;

  ExitStatus report(const Refusal& refusal) const;
  ExitStatus report(const Failure& failure) const {
    return report(session.refuse(failure).refusal.value());
  }
};

}  // namespace fossick
