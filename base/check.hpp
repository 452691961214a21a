#pragma once

#include <cstdio>
#include <cstdlib>

namespace fossick {

[[noreturn, gnu::cold]] inline void fail_check(const char* what) {
  std::fputs(what, stderr);
  std::abort();
}

}  // namespace fossick

#define FOSSICK_QUOTE(text) #text
#define FOSSICK_QUOTE_VALUE(macro) FOSSICK_QUOTE(macro)

// Ends the process if one of our own preconditions does not hold, in every build. It is never for
// what a repository or a caller decides: that gets an Error.
#define CHECK(...)                                                                               \
  ((__VA_ARGS__) ? void()                                                                        \
                 : ::fossick::fail_check("fossick: bug: " __FILE_NAME__ ":" FOSSICK_QUOTE_VALUE( \
                       __LINE__) ": " #__VA_ARGS__ "\n"))
