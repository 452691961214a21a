#include <cstdlib>

#include "base/platform/system.hpp"
#include "frontends/cli/commands.hpp"

namespace fossick {
namespace {

ExitStatus run(std::span<const std::string> typed) {
  prepare_process();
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

  ExitStatus status = ExitStatus::kUnusable;
  try {
    status = fossick::run(std::vector<std::string>(argv + 1, argv + argc));
  } catch (const std::exception& error) {
    fossick::Console().note(fossick::concat("fossick: ", error.what()));
  }
  std::_Exit(static_cast<int>(status));  // The session's threads are still there.
}
