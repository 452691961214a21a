#include "frontends/cli/commands.hpp"

#include "api/session/indexing.hpp"
#include "api/session/settings.hpp"
#include "api/text/text_pages.hpp"
#include "frontends/cli/doctor.hpp"
#include "frontends/cli/evidence_commands.hpp"
#include "frontends/cli/index_command.hpp"
#include "frontends/cli/paging.hpp"
#include "frontends/cli/positional_arguments.hpp"
#include "frontends/cli/reader_options.hpp"
#include "frontends/cli/recall_commands.hpp"
#include "frontends/cli/sessions.hpp"
#include "frontends/mcp/server.hpp"

namespace fossick {
namespace {

Result<Session*> open_for_people(const CommandLine& line) {
  Options options = TRY(read_options(line.reader, true));
  options.model.clear();  // So that no embeddings are opened.
  options.follow = false;
  options.page_format.clear();
  if (!line.json) widen_pages(options.limits);
  const bool is_about_work =
      line.command == "status" || line.staged || (line.command == "diff" && line.words.empty());
  Result<Session*> session =
      open_unconfined(options, is_about_work && Grants::of(options).work_tree);
  // HEAD may name no commit, as in a bare repository whose only branch has another name.
  if (const std::string typed = typed_revision(line);
      !session.ok() && options.revision == "HEAD" && !typed.empty()) {
    options.revision = typed;
    if (Result<Session*> retried = open_unconfined(options); retried.ok()) return retried;
  }
  return session;
}

Result<ExitStatus> run_for_people(const CommandLine& line, Console& console) {
  TRY(check_usage(line));
  Session& session = *TRY(open_for_people(line));
  const Tool& tool = *TRY(session.find_tool(session.name_of(*line.tool)));
  const Pager pager{
      .session = session, .console = console, .prints_json = line.json, .caller = Caller::kHost};
  const Answer<Json> arguments =
      session.around_damage([&] { return tool_arguments(session, line); });
  const Clock::time_point start = Clock::now();
  if (!arguments.ok()) return pager.report(arguments.error());

  if (!console.is_watched()) session.expect_every_page();
  constexpr size_t kShortId = 12;
  TextPages text(console, {.one_line = line.one_line,
                           .shorten = [](std::string_view id) { return id.substr(0, kShortId); }});
  const ExitStatus status = pager.run(tool, *arguments, [&](const Reply& reply) {
    if (line.json || !text.print(reply)) {
      console.print_json(reply.text);
    } else {
      text.note_labels(reply.citation.labels);
    }
    if (const auto* search = std::get_if<SearchPage>(&reply.page)) {
      console.end_page();
      console.progress(concat("Searching: ", search->scan_range.end, " commits so far"));
    }
    return line.command != "stats";  // Its first page has the rows that were asked for.
  });
  console.clear_progress();
  text.finish();
  constexpr std::chrono::seconds kSlow(1);
  if (console.is_watched() && Clock::now() > start + kSlow && session.index() &&
      session.index()->members().empty())
    console.note("fossick: note: `fossick index` makes such answers far quicker");
  return status;
}

Result<ExitStatus> run_call(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 1, 2, "a tool's name, and its arguments as one JSON object"));
  std::string text = line.words.size() == 2 ? line.words[1] : "{}";
  if (text == "-") text = TRY(read_stream(kStandardInput, kMaxMessageBytes));
  Options options = TRY(read_options(line.reader));
  Confinement confinement;
  const bool may_be_about_work =
      Grants::of(options).work_tree &&
      (line.words[0].ends_with("status") || text.contains("worktree") || text.contains("staged"));
  Session& session = *TRY(may_be_about_work ? open_for_serving(std::move(options), confinement)
                                            : open_confined(std::move(options)));
  const Tool& tool = *TRY(session.find_tool(line.words[0]));
  const Pager pager{session, console, true, line.all_pages || line.page > 1};

  if (line.all_pages) session.expect_every_page();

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
  uint64_t pages = 0;
  const ExitStatus status = pager.run(tool, arguments, [&](const Reply& reply) {
    if (++pages == line.page || line.all_pages) console.print_json(reply.text);
    return line.all_pages || pages < line.page;
  });
  session.close();
  if (pages < line.page && status == ExitStatus::kServed) {
    return invalid("there is no page ", line.page, ": the answer has ", pages);
  }
  return status;
}

Result<ExitStatus> run_serve(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 0, 0, "no arguments; -C DIR names the repository"));
  Confinement confinement;
  Session& session = *TRY(open_for_serving(TRY(read_options(line.reader)), confinement));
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
  if (line.lists_limits) {
    const Limits limits = TRY(read_options(line.reader)).limits;
    TRY(check_limits(limits));
    print_limits(limits, console, line.json);
    return ExitStatus::kServed;
  }
  Confinement confinement;
  Session& session = *TRY(open_confined(TRY(read_options(line.reader)), &confinement));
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

}  // namespace

Result<ExitStatus> run_command(const CommandLine& line, Console& console) {
  if (line.command == "call") return run_call(line, console);
  if (line.command == "serve") return run_serve(line, console);
  if (line.command == "doctor") return run_doctor(line, console);
  if (line.command == "verify-record") return run_verify_record(line, console);
  if (line.command == "recall") return run_recall(line, console);
  if (line.command == "index") return run_index(line, console);
  for (const std::string_view name : {"bind", "preload", "coverage", "check-citations"}) {
    if (line.command == name) return run_evidence_command(line, console);
  }
  return run_for_people(line, console);
}

}  // namespace fossick
