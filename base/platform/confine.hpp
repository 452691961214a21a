#pragma once

#include <string>

namespace fossick {

// What the kernel has agreed to enforce.
struct Confinement {
  // seccomp: no new process, no socket, and no call that opens for writing or changes a file.
  bool filters_system_calls = false;
  // Landlock: a second barrier against writing and executing files. 0 if the kernel lacks it.
  int landlock_version = 0;
  bool may_write_folder = false;
};

// Permanently drops every right that reading a repository does not need. Open descriptors stay
// usable. Call it before any thread starts, and only from the program, never the library.
// Where there is Landlock, files in `writable_folder`, if one is named, can still be made and
// removed.
Confinement confine_process(const std::string& writable_folder = "");

}  // namespace fossick
