#include "frontends/cli/evidence_commands.hpp"

#include "api/session/evidence_json.hpp"
#include "base/c_quote.hpp"
#include "frontends/cli/paging.hpp"
#include "frontends/cli/reader_options.hpp"
#include "frontends/cli/sessions.hpp"

namespace fossick {
namespace {

void print_gaps(const CitationCheck& check, Console& console) {
  for (const UncitedSentence& sentence : check.uncited) {
    console.print(concat(c_quote(sentence.page), ':', sentence.line, '\n'));
  }
  console.flush();
  for (const std::string& path : check.unchecked_paths) {
    console.note(concat("fossick: note: ", c_quote(path), " is not Markdown, and was not checked"));
  }
  console.note(concat("fossick: ", check.limitation.value_or("no gaps"), ": ", check.uncited.size(),
                      " of ", counted(check.checked_sentences, "added sentence"),
                      " without a verified source citation"));
}

Result<ExitStatus> run_check_citations(const CommandLine& line, Options options, Console& console) {
  TRY(expect_words(line, 1, 1, "--record FILE, and a patch's file or -"));
  const std::string record = options.record;
  if (record.empty()) return invalid("check-citations needs --record FILE");
  const std::string& path = line.words[0];
  const size_t max_bytes = options.limits.extraction_max_original_bytes;
  const auto patch =
      path == "-" ? read_stream(kStandardInput, max_bytes) : read_stream(path, max_bytes);
  if (!patch.ok()) return patch.error().at(path);

  if (!TRY(file_status(record)).exists()) return invalid("the record ", record, " does not exist");
  Session& session = *TRY(open_confined(std::move(options)));
  const auto check = [&]() -> Answer<CitationCheck> {
    return TRY(resume_run(session, record))->check_citations(*patch);
  }();
  if (!check.ok()) return Pager{session, console, line.json}.report(check.error());
  line.json ? console.print_json(to_json(*check)) : print_gaps(*check, console);
  return ExitStatus::kServed;
}

}  // namespace

Answer<Evidence*> resume_run(Session& session, const std::string& record) {
  Evidence* evidence = TRY(bind_sources(session));
  if (record.empty()) return evidence;
  const Result<FileBytes> file = FileBytes::open(record);
  const Status status =
      file.ok() ? evidence->resume(without_torn_line(file->view())) : file.error();
  if (status.ok()) return evidence;
  return Failure(codes::kHostFailed, "the record cannot be read: ", status.error().message())
      .advise("Name a regular file that only Fossick writes.");
}

Result<ExitStatus> run_evidence_command(const CommandLine& line, Console& console) {
  Options options = TRY(read_options(line));
  if (line.name() == "check-citations")
    return run_check_citations(line, std::move(options), console);
  TRY(expect_words(line, 0, 0, "no arguments; --source PATH names each source"));
  if (!names_sources(options))
    return invalid(line.name(), " needs --source PATH or --change FROM..TO");

  Session& session = *TRY(open_confined(std::move(options)));
  const auto result = [&]() -> Answer<std::string> {
    Evidence& evidence = *TRY(resume_run(session, session.options().record));
    if (line.name() != "bind") return evidence.ask(line.name(), {});
    TRY(evidence.begin_step());
    return evidence.binding();
  }();
  session.close();
  if (!result.ok()) return Pager{session, console, true}.report(result.error());
  console.print_json(*result);
  return ExitStatus::kServed;
}

}  // namespace fossick
