#include "frontends/cli/recall_commands.hpp"

#include "api/session/settings.hpp"
#include "frontends/cli/paging.hpp"
#include "frontends/cli/reader_options.hpp"
#include "frontends/cli/sessions.hpp"

namespace fossick {
namespace {

void print_entry(const HistoryEntry& entry, bool is_whole, Console& console) {
  constexpr size_t kShownIdSize = 12;
  constexpr size_t kDaySize = 10;
  console.print(is_whole ? entry.id : entry.id.substr(0, kShownIdSize), style::kCommit);
  console.print(concat(' ', is_whole ? entry.timestamp : entry.timestamp.substr(0, kDaySize), ' '));
  if (entry.machine) console.print(concat('(', *entry.machine, ") "), style::kPlace);
  console.print(concat(entry.withheld ? "(withheld)" : entry.intent, '\n'));
  if (!is_whole) return;
  const auto fields = std::to_array<std::pair<std::string_view, std::string>>(
      {{"Action: ", entry.action},
       {"Files:  ", join(entry.files.value(), ", ")},
       {"Tags:   ", join(entry.tags, " ")},
       {"Meta:   ", entry.metadata_json == "null" ? "" : entry.metadata_json.value()},
       {"\n", entry.outcome}});
  for (const auto& [name, value] : fields) {
    if (!value.empty()) console.print(concat(name, value, '\n'));
  }
}

void print_history(const HistoryPage& page, Console& console) {
  for (const HistoryEntry& entry : page.entries) print_entry(entry, page.mode == "entry", console);
  console.flush();
  if (page.history_last_error) console.note("fossick: note: " + *page.history_last_error);
  if (page.omitted)
    console.note(concat("fossick: note: ", *page.omitted, " more did not fit; see --skip"));
  if (page.indexed < page.entry_count) {
    console.note(concat("fossick: note: only the newest ", page.indexed.value(), " of ",
                        page.entry_count.value(),
                        " entries were searched by meaning; `fossick index` prepares all"));
  }
}

}  // namespace

Result<ExitStatus> run_recall(const CommandLine& line, Console& console) {
  Options options = TRY(read_options(line));
  TRY(check_limits(options.limits));
  if (!line.json) widen_pages(options.limits);
  Session& session = *TRY(open_confined(std::move(options)));
  TRY(session.recall());
  const Tool& tool = *TRY(session.find_tool(session.options().tool_prefix + "read_history"));
  Json arguments = line.flags.members();
  const std::vector<std::string> words = line.all_words();
  if (!words.empty()) arguments.add("query", join(words, " "));
  return Pager{session, console, line.json}.run(tool, arguments, [&](const Reply& reply) {
    line.json ? console.print_json(reply.text)
              : print_history(std::get<HistoryPage>(reply.page), console);
    return true;
  });
}

}  // namespace fossick
