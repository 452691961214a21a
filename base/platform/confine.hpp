#pragma once

namespace fossick {

// What the kernel has agreed to enforce.
struct Confinement {
  // seccomp: no new process, no socket, and no call that opens for writing or changes a file.
  bool filters_system_calls = false;
  // Landlock, which forbids writing and executing files a second time. 0 if the kernel lacks it.
  int landlock_version = 0;
};

// Gives up, for good, all that reading a repository does not need. Descriptors that are open stay
// usable. Call it before any thread starts. Only the program does so, never the library.
Confinement confine_process();

}  // namespace fossick
