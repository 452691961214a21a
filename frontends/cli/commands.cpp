#include "frontends/cli/commands.hpp"

#include "api/open/tool_list.hpp"
#include "api/session/indexing.hpp"
#include "api/session/settings.hpp"
#include "frontends/cli/doctor.hpp"
#include "frontends/cli/evidence_commands.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/help.hpp"
#include "frontends/cli/index_command.hpp"
#include "frontends/cli/paging.hpp"
#include "frontends/cli/reader_options.hpp"
#include "frontends/cli/recall_commands.hpp"
#include "frontends/cli/sessions.hpp"
#include "frontends/cli/tool_commands.hpp"
#include "frontends/mcp/server.hpp"

namespace fossick {
namespace {

constexpr auto kCallFlags =
    std::to_array<Flag>({{"--all", "", "Print every page"}, {"--page", "N", "Print page N"}});
constexpr auto kServeFlags =
    std::to_array<Flag>({{"--follow", "", "Read the pin and the tags again before each new call"}});
constexpr auto kDoctorFlags = std::to_array<Flag>({{"--limits", "", "List the limits in force"}});
constexpr auto kIndexFlags = std::to_array<Flag>(
    {{"--status", "", "Say what it holds"},
     {"--remove", "", "Delete it"},
     {"--commits", "", "Read commits, even with --journal", "source", "commits"}});
constexpr auto kManualFlags =
    std::to_array<Flag>({{"--markdown", "", "Print a table of the flags instead"}});

Result<ExitStatus> run_call(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 1, 2, "a tool's name, and its arguments as one JSON object"));
  const bool all_pages = line.flags.has("--all");
  const int64_t page = line.flags.number("--page").value_or(1);
  if (page < 1) return invalid("--page counts from 1");
  if (all_pages && line.flags.has("--page")) return invalid("--page excludes --all");
  std::string text = line.words.size() == 2 ? line.words[1] : "{}";
  if (text == "-") text = TRY(read_stream(kStandardInput, kMaxMessageBytes));
  Options options = TRY(read_options(line));
  Confinement confinement;
  const bool may_be_about_work =
      Grants::of(options).work_tree &&
      (line.words[0].ends_with("status") || text.contains("worktree") || text.contains("staged"));
  Session& session = *TRY(may_be_about_work ? open_for_serving(std::move(options), confinement)
                                            : open_confined(std::move(options)));
  const Tool& tool = *TRY(session.find_tool(line.words[0]));
  const Pager pager{session, console, true, all_pages || page > 1};

  if (all_pages) session.expect_every_page();

  const Result<Json> arguments = Json::parse(text);
  if (arguments.ok() && !(*arguments)["cursor"].text().empty()) {
    return pager.report(
        Failure(codes::kCursorInvalid, "a cursor dies with the process that issued it")
            .advise("Repeat the first call's arguments with --page N, or with --all."));
  }
  if (names_sources(session.options())) {
    const auto resumed = resume_run(session, session.options().record);
    if (!resumed.ok()) return pager.report(resumed.error());
  }
  int64_t pages = 0;
  const ExitStatus status = pager.run(tool, arguments, [&](const Reply& reply) {
    if (++pages == page || all_pages) console.print_json(reply.text);
    return all_pages || pages < page;
  });
  session.close();
  if (pages < page && status == ExitStatus::kServed) {
    return invalid("there is no page ", page, ": the answer has ", pages);
  }
  return status;
}

Result<ExitStatus> run_serve(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 0, 0, "no arguments; -C DIR names the repository"));
  Confinement confinement;
  Options options = TRY(read_options(line));
  if (line.flags.has("--follow")) options.follow = true;
  Session& session = *TRY(open_for_serving(std::move(options), confinement));
  if (const Answer<> begun = begin_run(session); !begun.ok()) {
    return Pager{session, console}.report(begun.error());
  }
  if (confinement.may_write_folder) {  // The thread is never joined, and ends with the process.
    std::ignore = start_thread([&session] {
                    keep_index_current(session, git_environment_for(session.options()));
                  }).release();
  }
  serve_mcp(session, kStandardInput, kStandardOutput);
  session.close();
  return ExitStatus::kServed;
}

Result<ExitStatus> run_doctor(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 0, 0, "no arguments; -C DIR names the repository"));
  if (line.flags.has("--limits")) {
    const Limits limits = TRY(read_options(line)).limits;
    TRY(check_limits(limits));
    print_limits(limits, console, line.json);
    return ExitStatus::kServed;
  }
  Confinement confinement;
  Session& session = *TRY(open_confined(TRY(read_options(line)), &confinement));
  return print_diagnosis(session, confinement, console, line.json);
}

Result<ExitStatus> run_verify_record(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 1, 1, "one file"));
  const std::string& path = line.words[0];
  const Result<FileBytes> file = FileBytes::open(path);
  if (!file.ok()) return file.error().at(path);
  const Result<size_t> calls = verify_record(file->view(), all_tools());
  if (!calls.ok()) {
    console.note(concat("fossick: ", path, ": ", calls.error().message()));
    return ExitStatus::kRefused;
  }
  console.print(concat("The record is valid: ", counted(*calls, "call"), ".\n"));
  return ExitStatus::kServed;
}

Result<ExitStatus> run_manual(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 0, 0, "no arguments"));
  console.print((line.flags.has("--markdown") ? markdown_reference : manual_page)(all_commands()));
  return ExitStatus::kServed;
}

}  // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands = git_commands();
  const Tool* recall = nullptr;
  for (const Tool* tool : all_tools()) {
    if (!tool->command.name.empty()) commands.push_back(command_of(*tool));
    if (tool->group == ToolGroup::kRecall) recall = tool;
  }
  const auto add = [&commands](std::string_view name, std::string_view usage, std::string_view help,
                               auto* run, std::span<const Flag> flags = {}) {
    commands.push_back({name, usage, help, {{.flags = flags}}, nullptr, run});
  };
  add("recall", "[QUERY...]", "List recent work, or find it without its exact words", run_recall);
  commands.back().tool = recall;
  add("index", "", "Build or update the index, which makes answers far quicker", run_index,
      kIndexFlags);
  add("call", "TOOL ARGUMENTS_JSON",
      "Call a tool as a model does; - reads the arguments from standard input", run_call,
      kCallFlags);
  add("serve", "", "Serve the tools over MCP on standard input and output", run_serve, kServeFlags);
  add("doctor", "", "Describe the repository, and what would help", run_doctor, kDoctorFlags);
  add("verify-record", "FILE", "Check a record of calls", run_verify_record);
  add("bind", "--source PATH...", "Print the sources' binding, and begin a step",
      run_evidence_command);
  add("preload", "--source PATH...", "Read the unread spans that fit the step's budget",
      run_evidence_command);
  add("coverage", "--source PATH... --record FILE", "Say how much of each source was read",
      run_evidence_command);
  add("check-citations", "--record FILE PATCH", "List the added sentences that nothing supports",
      run_evidence_command);
  add("manual", "", "Print the manual page", run_manual, kManualFlags);
  return commands;
}

}  // namespace fossick
