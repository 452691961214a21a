// What the calls on files and on folders share.
#pragma once

#include <fcntl.h>

#include <cerrno>
#include <system_error>

#include "base/platform/file.hpp"
#include "base/strings.hpp"

namespace fossick {

inline Error last_system_error() {
  const int code = errno;
  const bool absent = code == ENOENT || code == ENOTDIR || code == ENAMETOOLONG || code == EPIPE;
  return Error(absent ? ErrorKind::kMissing : ErrorKind::kIo,
               lower_case(std::generic_category().message(code)));
}

inline bool has_injected_fault() {
  const auto fault = file_fault_for_testing.load(std::memory_order_relaxed);
  return fault != nullptr && (errno = fault()) != 0;
}

inline constexpr int kReading = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY;

inline Result<Descriptor> open_at(int folder, const char* name, int flags) {
  Descriptor file(has_injected_fault() ? -1 : openat(folder, name, flags, 0600));
  if (file.number() < 0) return last_system_error();
  return file;
}

}  // namespace fossick
