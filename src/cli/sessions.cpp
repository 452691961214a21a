#include "cli/sessions.hpp"

namespace fossick {

Result<Session*> open_unconfined(Options options) {
  return TRY(open_session(std::move(options))).release();
}

Result<Session*> open_confined(Options options, Confinement* achieved) {
  const auto confine = [achieved] {
    const Confinement confinement = confine_process();
    if (achieved != nullptr) *achieved = confinement;
  };
  return TRY(open_session(std::move(options), confine)).release();
}

Status expect_words(const CommandLine& line, size_t min, size_t max, std::string_view usage) {
  if (line.words.size() >= min && line.words.size() <= max && !line.paths) return {};
  return invalid(line.command, " takes ", usage);
}

}  // namespace fossick
