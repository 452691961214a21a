#include "frontends/cli/index_command.hpp"

#include "api/session/indexing.hpp"
#include "base/installed_parts.hpp"
#include "frontends/cli/environment.hpp"
#include "frontends/cli/paging.hpp"
#include "frontends/cli/reader_options.hpp"
#include "frontends/cli/sessions.hpp"

namespace fossick {
namespace {

std::string progress_bar(size_t done, size_t total) {
  constexpr size_t kWidth = 40;
  std::string bar(kWidth * done / total, '#');
  bar.resize(kWidth, '.');
  return concat("Indexing [", bar, "] ", done, " of ", total);
}

// Returns the number of entries.
Answer<size_t> build_embeddings(Session& session, std::string_view source, Console& console) {
  constexpr std::chrono::seconds kBetweenReports(2);
  Recall& recall = *TRY(session.recall());
  ObjectReader reader = session.reader();
  Call call = session.host_call(reader);
  while (true) {
    const IndexProgress progress = TRY(recall.extend_index(call, source, kBetweenReports));
    if (progress.indexed == progress.entries) return progress.entries;
    console.progress(progress_bar(progress.indexed, progress.entries));
  }
}

Result<ExitStatus> build(Session& session, const CommandLine& line, bool has_model,
                         Console& console) {
  TRY(session.index_folder().create());
  const size_t added =
      TRY(update_index(session, {read_git_environment(), Deadline(), true},
                       [&console](IndexFolder::Progress progress) {
                         console.progress(progress_bar(progress.done, progress.total));
                       }));
  Json outcome = Json().add("commitsAdded", added);
  std::string text = concat("Commits indexed: ", added, '\n');
  if (has_model) {
    const Answer<size_t> entries =
        build_embeddings(session, line.flags.members()["source"].text(), console);
    if (!entries.ok()) return Pager{session, console, line.json}.report(entries.error());
    outcome.add("indexed", *entries);
    append(text, "Entries indexed: ", *entries, '\n');
  }
  line.json ? console.print_json(outcome.dump()) : console.print(text);
  return ExitStatus::kServed;
}

}  // namespace

std::string describe_index(Session& session) {
  const std::string folder = session.index_folder().path();
  auto index = HistoryIndex::open(folder, session.repository(), SIZE_MAX);
  for (const HistoryIndex::Member& member : index->members())
    std::ignore = member.segment->file().is_intact();
  index = index->without_damage();
  size_t commits = 0;
  size_t bytes = 0;
  for (const HistoryIndex::Member& member : index->members()) {
    commits += member.has_usable_changes ? member.segment->commit_count() : 0;
    bytes += member.segment->byte_size();
  }
  std::string text = index->members().empty() ? "none"
                                              : concat(counted(commits, "commit"), " in ",
                                                       counted(index->members().size(), "segment"),
                                                       ", ", (bytes + kKiB - 1) / kKiB, " KiB");
  append(text, " in ", folder);
  if (commits > 0 && !index->find(session.scope()->pin())) text += "; it lacks the pin";
  for (const auto& [name, reason] : index->ignored())
    append(text, "; ", name, " is ignored: ", reason.message());
  return text;
}

Result<ExitStatus> run_index(const CommandLine& line, Console& console) {
  TRY(expect_words(line, 0, 0, "no arguments"));
  Options options = TRY(read_options(line));
  if (!options.model.empty() && options.index_dir.empty())
    return invalid("index needs --index-dir DIR to keep a model's embeddings");
  const std::string_view action = trim_start(line.flags.last_of({"--status", "--remove"}), "-");
  const bool builds = action.empty();
  const bool has_model =
      builds && !options.index_dir.empty() && !(options.model.empty() && installed_model().empty());
  options.limits.timeout_ms = INT32_MAX;
  options.index = false;
  Session& session = *TRY(open_unconfined(std::move(options)));
  if (builds) return build(session, line, has_model, console);
  const std::string text = action == "status"
                               ? describe_index(session)
                               : concat("Files removed: ", TRY(session.index_folder().remove()));
  line.json ? console.print_json(Json().add(action, text).dump()) : console.print(text + '\n');
  return ExitStatus::kServed;
}

}  // namespace fossick
