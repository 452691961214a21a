#pragma once

#include <cstddef>

namespace fossick {

// The number of cores that this process may run on.
size_t usable_cores();

// The core that this thread is on, or -1.
int current_core();

// Moves this thread to another core if it is on `core`. It may return there later.
void leave_core(int core);

}  // namespace fossick
