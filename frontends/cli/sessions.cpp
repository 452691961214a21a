#include "frontends/cli/sessions.hpp"

#include "frontends/cli/environment.hpp"

namespace fossick {
namespace {

FrontEnd confining_front_end(const Options& options, Confinement* achieved,
                             std::string writable_folder = "") {
  return {git_environment_for(options), [achieved, folder = std::move(writable_folder)] {
            const Confinement confinement = confine_process(folder);
            if (achieved != nullptr) *achieved = confinement;
          }};
}

// Makes the folder in which a live server keeps its index. Empty if it is to keep none.
std::string make_index_folder(const Options& options) {
  if (!options.live || !options.index) return "";
  const Result<AllowedRoots> roots = AllowedRoots::of(options.allowed_roots);
  const Result<Layout> layout =
      roots.ok() ? Layout::discover(options.repository, *roots, git_environment_for(options))
                 : roots.error();
  if (!layout.ok()) return "";
  const IndexFolder folder(options.index_dir, *layout);
  return folder.create().ok() ? folder.path() : "";
}

}  // namespace

// A host that names its repository must get that one, whatever environment it has inherited.
GitEnvironment git_environment_for(const Options& options) {
  return options.repository == Options().repository ? read_git_environment() : GitEnvironment();
}

Result<Session*> open_unconfined(Options options) {
  return TRY(open_session(std::move(options), {.environment = read_git_environment()})).release();
}

Result<Session*> open_confined(Options options, Confinement* achieved) {
  const FrontEnd front_end = confining_front_end(options, achieved);
  return TRY(open_session(std::move(options), front_end)).release();
}

Result<Session*> open_for_serving(Options options, Confinement& achieved) {
  FrontEnd front_end = confining_front_end(options, &achieved, make_index_folder(options));
  front_end.waits_for_first_commit = !names_sources(options);
  return TRY(open_session(std::move(options), front_end)).release();
}

Status expect_words(const CommandLine& line, size_t min, size_t max, std::string_view usage) {
  if (line.words.size() >= min && line.words.size() <= max && !line.paths) return {};
  return invalid(line.name(), " takes ", usage);
}

}  // namespace fossick
