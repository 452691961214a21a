#include "cli/sessions.hpp"

#include "cli/environment.hpp"

namespace fossick {

Result<Session*> open_unconfined(Options options) {
  return TRY(open_session(std::move(options), {read_git_environment()})).release();
}

Result<Session*> open_confined(Options options, Confinement* achieved) {
  const auto confine = [achieved] {
    const Confinement confinement = confine_process();
    if (achieved != nullptr) *achieved = confinement;
  };
  // A host that names its repository must get that one, whatever environment it has inherited.
  const bool is_named = options.repository != Options().repository;
  const FrontEnd front_end{is_named ? GitEnvironment() : read_git_environment(), confine};
  return TRY(open_session(std::move(options), front_end)).release();
}

Status expect_words(const CommandLine& line, size_t min, size_t max, std::string_view usage) {
  if (line.words.size() >= min && line.words.size() <= max && !line.paths) return {};
  return invalid(line.command, " takes ", usage);
}

}  // namespace fossick
