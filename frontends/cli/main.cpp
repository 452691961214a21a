#include <cstdlib>

#include "api/session/version.hpp"
#include "base/platform/system.hpp"
#include "frontends/cli/commands.hpp"
#include "frontends/cli/help.hpp"
#include "frontends/cli/run_for_people.hpp"

namespace fossick {
namespace {

// Programs choose their flags by git's version, so this is that of the git whose answers it gives.
constexpr std::string_view kGitVersion = "git version 2.56.0\n";

Result<ExitStatus> run_line(const CommandLine& line, std::span<const Command> commands,
                            Console& console) {
  console.use_colour(line.general.value("--color").value_or("auto"));
  if (line.general.has("--help")) {
    console.print(help_text(commands, line.command, line.is_git));
  } else if (line.general.has("--version")) {
    console.print(line.is_git ? kGitVersion : concat("fossick ", kVersion, '\n'));
  } else {
    return line.command->run != nullptr ? run_for_people(line, console)
                                        : line.command->run_alone(line, console);
  }
  return ExitStatus::kServed;
}

ExitStatus run(std::vector<std::string> typed, bool is_git) {
  prepare_process();
  Console console(is_git);
  const std::vector<Command> commands = all_commands();
  const Result<CommandLine> line = CommandLine::parse(std::move(typed), is_git, commands);
  if (!line.ok()) {
    console.fail(
        concat(line.error().message(), "\nSee `", is_git ? "git" : "fossick", " --help`."));
    return is_git ? ExitStatus::kGitUsage : ExitStatus::kUnusable;
  }
  const Result<ExitStatus> status = run_line(*line, commands, console);
  console.flush();
  if (status.ok()) return *status;
  console.fail(status.error().message());
  return is_git ? ExitStatus::kGitFatal : ExitStatus::kUnusable;
}

}  // namespace
}  // namespace fossick

int main(int argc, char** argv) {
  using fossick::ExitStatus;

  const bool is_git = argc > 0 && fossick::base_name(argv[0]) == "git";
  ExitStatus status = is_git ? ExitStatus::kGitFatal : ExitStatus::kUnusable;
  try {
    status = fossick::run({argv + std::min(argc, 1), argv + argc}, is_git);
  } catch (const std::exception& error) {
    fossick::Console(is_git).fail(error.what());
  }
  std::_Exit(static_cast<int>(status));  // The session's threads are still there.
}
