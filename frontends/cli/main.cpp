#include <malloc.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdlib>

#include "base/bytes.hpp"
#include "frontends/cli/commands.hpp"

namespace fossick {
namespace {

// By default the C library returns freed memory to the kernel at once, and takes it back a page at
// a time.
void tune_allocator() {
#ifdef __GLIBC__
  // Headroom counts against a limit on address space, and each thread's own heap takes 64 MiB of
  // it.
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < 4096 * kMiB) {
    mallopt(M_ARENA_MAX, 1);
    return;
  }
  constexpr size_t kHeadroom = 64 * kMiB;
  mallopt(M_MMAP_THRESHOLD, 32 * kMiB);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeadroom);
  mallopt(M_TOP_PAD, kHeadroom);
#endif
}

ExitStatus run(std::span<const std::string> typed) {
  tune_allocator();
  const Result<CommandLine> line = CommandLine::parse(typed);
  if (!line.ok()) {
    Console().note(concat("fossick: ", line.error().message(), "\nSee `fossick --help`."));
    return ExitStatus::kUnusable;
  }
  Console console(line->colour);
  console.print(line->help);
  const Result<ExitStatus> status =
      line->help.empty() ? run_command(*line, console) : ExitStatus::kServed;
  console.flush();
  if (status.ok()) return *status;
  console.note("fossick: " + status.error().message());
  return ExitStatus::kUnusable;
}

}  // namespace
}  // namespace fossick

int main(int argc, char** argv) {
  using fossick::ExitStatus;
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::ignore = std::signal(signal, SIG_IGN);
  ExitStatus status = ExitStatus::kUnusable;
  try {
    status = fossick::run(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    fossick::Console().note(fossick::concat("fossick: ", error.what()));
  }
  std::_Exit(static_cast<int>(status));  // The session's threads are still there.
}
