// The shared library has its own copy of the C++ runtime. An exception that it throws and its host
// catches would be counted up in one copy and down in the other, and leave the host's
// std::uncaught_exceptions() wrong. So the linker sends our copy's lookup of that state here, and
// the host's is used if there is one.
#include <dlfcn.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
extern "C" {

void* __real___cxa_get_globals();

void* __wrap___cxa_get_globals() {
  static auto* const hosts =
      reinterpret_cast<void* (*)()>(dlvsym(RTLD_DEFAULT, "__cxa_get_globals", "CXXABI_1.3"));
  return hosts != nullptr ? hosts() : __real___cxa_get_globals();
}

void* __wrap___cxa_get_globals_fast() { return __wrap___cxa_get_globals(); }
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
