#include "frontends/cli/run_for_people.hpp"

#include "api/open/open_session.hpp"
#include "api/session/settings.hpp"
#include "frontends/cli/environment.hpp"
#include "frontends/cli/git/settings.hpp"
#include "frontends/cli/invocation.hpp"
#include "frontends/cli/paging.hpp"
#include "frontends/cli/reader_options.hpp"

namespace fossick {
namespace {

void choose_colour(const CommandLine& line, const Config& config, Console& console) {
  const std::string_view typed = line.flags.last_of({"--color", "--no-color"});
  if (!typed.empty()) {
    console.use_colour(typed == "--color" ? line.flags.value("--color").value_or("always")
                                          : "never");
  } else if (const ConfigEntry* setting = config.find("color.ui");
             setting != nullptr && !line.general.has("--color")) {
    const std::string when = setting->value.value_or("auto");
    console.use_colour(setting->is_true() ? "auto" : when);
  }
}

ExitStatus report(const Failure& failure, const CommandLine& line, Session& session,
                  Console& console) {
  const bool is_usage = failure.code == &kWrongUsage;
  if (is_usage) console.fail(*session.screen().text(failure.message).value_or("(withheld)"));
  if (!is_usage && failure.code != &kReported) Pager{session, console, line.json}.report(failure);
  if (line.is_git) return ExitStatus::kGitFatal;
  return is_usage ? ExitStatus::kUnusable : ExitStatus::kRefused;
}

}  // namespace

Result<Session*> open_for_people(const CommandLine& line) {
  Options options = TRY(read_options(line, true));
  options.model.clear();  // So that no embeddings are opened.
  options.follow = false;
  options.page_format.clear();
  if (!line.json) {
    TRY(check_limits(options.limits));
    widen_pages(options.limits);
    uint64_t& paths = options.limits.paths_max_per_call;
    paths = std::max<uint64_t>(paths, line.words.size() + (line.paths ? line.paths->size() : 0));
  }
  FrontEnd front_end{
      .environment = read_git_environment(),
      .waits_for_first_commit = true,
      .only_prints = !line.json && !line.flags.has("--lossy") && line.command->is_gits};
  if (const auto folder = line.general.value("--git-dir")) front_end.environment.git_dir = *folder;
  if (const auto folder = line.general.value("--work-tree"))
    front_end.environment.work_tree = *folder;
  auto session = open_session(std::move(options), front_end);
  if (session.ok()) return session->release();
  // Programs look for these words.
  return line.is_git && session.error().kind() == ErrorKind::kMissing
             ? session.error().at("not a git repository")
             : session.error();
}

Result<ExitStatus> run_for_people(CommandLine line, Console& console) {
  if (line.json && !line.command->has_pages) return invalid(line.name(), " has no --json");
  Session& session = *TRY(open_for_people(line));
  Config config = TRY(stored_settings(session));
  TRY(apply_settings(line, config));
  choose_colour(line, config, console);

  const Clock::time_point start = Clock::now();
  Notes notes;
  const Answer<ExitStatus> status = session.around_damage([&] {
    Invocation run(line, console, session, config);
    Answer<ExitStatus> outcome = line.command->run(run);
    notes = std::move(run.notes);
    return outcome;
  });
  console.clear_progress();
  notes.print(console);
  constexpr std::chrono::seconds kSlow(1);
  if (console.is_watched() && Clock::now() > start + kSlow && session.index() &&
      session.index()->members().empty())
    console.note("fossick: note: `fossick index` makes such answers far quicker");
  return status.ok() ? *status : report(status.error(), line, session, console);
}

}  // namespace fossick
