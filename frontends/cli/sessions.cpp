#include "frontends/cli/sessions.hpp"

#include "frontends/cli/environment.hpp"

namespace fossick {
namespace {

FrontEnd confining_front_end(const Options& options, Confinement* achieved) {
  // A host that names its repository must get that one, whatever environment it has inherited.
  const bool is_named = options.repository != Options().repository;
  return {is_named ? GitEnvironment() : read_git_environment(), [achieved] {
            const Confinement confinement = confine_process();
            if (achieved != nullptr) *achieved = confinement;
          }};
}

}  // namespace

Result<Session*> open_unconfined(Options options) {
  return TRY(open_session(std::move(options), {read_git_environment()})).release();
}

Result<Session*> open_confined(Options options, Confinement* achieved) {
  const FrontEnd front_end = confining_front_end(options, achieved);
  return TRY(open_session(std::move(options), front_end)).release();
}

Result<Session*> open_for_serving(Options options) {
  FrontEnd front_end = confining_front_end(options, nullptr);
  front_end.waits_for_first_commit = !names_sources(options);
  return TRY(open_session(std::move(options), front_end)).release();
}

Status expect_words(const CommandLine& line, size_t min, size_t max, std::string_view usage) {
  if (line.words.size() >= min && line.words.size() <= max && !line.paths) return {};
  return invalid(line.command, " takes ", usage);
}

}  // namespace fossick
