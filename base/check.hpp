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

// Aborts, in every build, if one of our own preconditions is false. Never use it on repository data
// or a caller's input: return an Error for those.
#define CHECK(...)                                                                               \
  ((__VA_ARGS__) ? void()                                                                        \
                 : ::fossick::fail_check("fossick: bug: " __FILE_NAME__ ":" FOSSICK_QUOTE_VALUE( \
                       __LINE__) ": " #__VA_ARGS__ "\n"))
