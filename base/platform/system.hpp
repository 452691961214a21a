#pragma once

#include <dlfcn.h>

#include <string>

#include "base/result.hpp"

namespace fossick {

// A library that the host names, loaded at run time. It is never unloaded.
class SharedLibrary {
 public:
  static Result<SharedLibrary> open([[maybe_unused]] const std::string& path) {
#ifdef FOSSICK_STATIC_PROGRAM
    return invalid("a static executable can load no library");
#else
    // Without a slash, the loader would search its own folders and not the current one.
    const std::string file = !path.contains('/') ? "./" + path : path;
    if (void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) return SharedLibrary(handle);
    return invalid(dlerror());
#endif
  }

  // A function that is missing stays null, and fails status().
  template <class Function>
  SharedLibrary& find(const char* name, Function*& function) {
    function = reinterpret_cast<Function*>(dlsym(handle_, name));
    if (function == nullptr) status_ = invalid("it lacks ", name, ", and may be too old");
    return *this;
  }

  Status status() const { return status_; }

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}

  void* handle_;
  Status status_;
};

}  // namespace fossick
