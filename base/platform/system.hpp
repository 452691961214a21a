#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.hpp"

namespace fossick {

// Throws std::system_error if the system cannot supply random bytes.
std::string random_bytes(size_t count);

int process_id();

// Returns nullopt if the variable is not set.
std::optional<std::string_view> environment_variable(const std::string& name);

// Sets a variable of the process, unless it is set.
void set_environment_default(const char* name, const char* value);

// The path of the program or the library that holds this code. Empty if it is unknown.
std::string own_binary_path();

// Converts `text` from the named encoding to UTF-8. Returns nullopt if the system does not know the
// encoding, or if any byte is invalid.
std::optional<std::string> convert_with_system(std::string_view text, const std::string& encoding);

// Tunes malloc, and makes failed writes return errors instead of raising signals. Only the program
// calls it, never the library.
void prepare_process();

// A library that the host names, loaded at run time. It is never unloaded.
class SharedLibrary {
 public:
  static Result<SharedLibrary> open(const std::string& path);

  // Looks up a function. If it is missing, `function` becomes null and status() fails.
  template <class Function>
  SharedLibrary& find(const char* name, Function*& function) {
    function = reinterpret_cast<Function*>(address_of(name));
    return *this;
  }

  Status status() const { return status_; }

 private:
  explicit SharedLibrary(void* handle) : handle_(handle) {}
  void* address_of(const char* name);

  void* handle_;
  Status status_;
};

}  // namespace fossick
