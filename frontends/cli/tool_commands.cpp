#include "frontends/cli/tool_commands.hpp"

#include "api/text/text_pages.hpp"
#include "frontends/cli/git/change_flags.hpp"
#include "frontends/cli/git/walk_flags.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

constexpr auto kToolWalkFlags = std::to_array<Flag>({
    {"--no-renames", "", "Detect no renames", "renames", "false"},
    {"--diff-filter", "LETTERS", "Only files with these statuses; a small letter excludes"},
});

Answer<> add_operands(Invocation& run, const Arguments& known, std::span<const std::string> words,
                      Json& arguments) {
  const bool is_walk = known.find("range.to") != nullptr;
  const bool is_own_name = !words.empty() && is_uncommitted(words.front()) && !is_walk &&
                           !find_object(run, words.front()).ok();
  Operands operands = TRY(Operands::of(run, words.subspan(is_own_name ? 1 : 0)));
  const size_t most_paths = is_walk ? SIZE_MAX : (known.find("path") != nullptr ? 1 : 0);
  if (operands.paths.size() > most_paths)
    return wrong_usage(run.line.name(), most_paths == 0 ? " takes no path" : " takes one path");
  if (is_walk) {
    std::vector<Tip> tips;
    for (const std::string& word : operands.revisions) TRY(add_tips(run, word, false, tips));
    if (!tips.empty()) name_tips(tips, arguments);
    return add_paths(run, operands.paths, arguments);
  }
  if (operands.revisions.size() > (known.find("revision") != nullptr && !is_own_name ? 1 : 0))
    return wrong_usage(run.line.name(), " was given too many arguments");
  if (is_own_name) arguments.add("revision", words.front());
  for (const std::string& word : operands.revisions)
    arguments.add("revision", TRY(find_commit(run, word)).hex());
  const std::string path =
      most_paths == 0
          ? ""
          : TRY(path_from_root(run, operands.paths.empty() ? "." : operands.paths.front()));
  if (!path.empty()) arguments.add("path", path);
  return {};
}

Answer<Json> arguments_for_tool(Invocation& run) {
  const std::unique_ptr<Arguments> known = run.line.command->tool->arguments({});
  Json arguments = run.flags.members();
  std::span<const std::string> words = run.line.words;
  for (const BoundArgument& argument : known->all()) {
    const std::string typed(arguments[argument.name].text());
    if (argument.kind == ArgumentKind::kDate && !typed.empty())
      arguments.add(argument.name, TRY(typed_date_for_tool(typed)));
    if (!argument.is_word || !arguments[argument.name].is_null()) continue;
    if (words.empty() && argument.is_required)
      return wrong_usage(run.line.name(), " needs a ", argument.name,
                         "; put -e before one that starts with a dash");
    if (!words.empty()) arguments.add(argument.name, words.front());
    words = words.subspan(words.empty() ? 0 : 1);
  }
  if (const auto letters = run.flags.value("--diff-filter"))
    arguments.add("status", Json::array_of(TRY(parse_diff_filter(*letters))));
  if (known->find("untilMatch") != nullptr && arguments["untilMatch"].is_null())
    arguments.add("untilMatch", false);
  TRY(add_operands(run, *known, words, arguments));
  return arguments;
}

Answer<ExitStatus> run_tool(Invocation& run) {
  constexpr size_t kShortId = 12;
  const Json arguments = TRY(arguments_for_tool(run));
  if (!run.console.is_watched()) run.session.expect_every_page();
  TextPages text(run.console, run.notes,
                 {.shorten = [](std::string_view id) { return id.substr(0, kShortId); }});
  TRY(run.ask(run.line.command->tool->name, arguments, [&](const Reply& reply) {
    if (!text.print(reply)) run.console.print_json(reply.text);
    if (const auto* search = std::get_if<SearchPage>(&reply.page)) {
      run.console.end_page();
      run.console.progress(concat("Searching: ", search->scan_range.end, " commits so far"));
    }
    return run.line.name() != "stats";  // Its first page has the rows that were asked for.
  }));
  text.finish();
  return ExitStatus::kServed;
}

}  // namespace

Command command_of(const Tool& tool) {
  const bool is_walk = tool.name == SearchRequest::kTool || tool.name == StatsRequest::kTool;
  return {.name = tool.command.name,
          .usage = tool.command.usage,
          .help = tool.command.help,
          .groups = {{.flags = is_walk ? std::span(kToolWalkFlags) : std::span<const Flag>()}},
          .run = run_tool,
          .has_pages = true,
          .tool = &tool};
}

}  // namespace fossick
