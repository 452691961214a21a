#pragma once

#include "api/session/session.hpp"

namespace fossick {

// A reader's session in whichever process uses it. A child of fork() has none of the parent's
// threads, and they may have held any lock. So the child leaves the session that it has inherited
// untouched, and opens its own at the same commits. Thread-safe.
class ProcessSession {
 public:
  using Opener = std::unique_ptr<Session> (*)(Options options);

  ProcessSession(Options options, Opener open);
  ProcessSession(const ProcessSession&) = delete;
  ProcessSession& operator=(const ProcessSession&) = delete;
  ~ProcessSession();

  // Throws what `open` throws.
  Session& get();

 private:
  const Opener open_;
  std::unique_ptr<Session> session_;
  Options child_options_;
  // The id of the process that owns session_. It is negated while that process opens the session.
  std::atomic<int> owner_;
};

}  // namespace fossick
