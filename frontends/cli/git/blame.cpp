#include "api/tools/history/ignored_commits.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/print/blame_printer.hpp"
#include "frontends/cli/typed/typed_lines.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"
#include "worktree/staged_files.hpp"

namespace fossick {
namespace {

constexpr auto kBlameFlags = std::to_array<Flag>({
    {"-L", "START,END", "Only these lines: numbers, +COUNT, /PATTERN/ or :FUNCTION"},
    {"-w", "", "Ignore whitespace", "ignoreWhitespace"},
    {"-M", "", "Follow lines that moved within the file", "moves"},
    {"-C", "", "Also from files that changed with it", "copies"},
    {"--ignore-rev", "REV", "Look through this commit"},
    {"--ignore-revs-file", "PATH", "And through those that this file lists"},
    {"-e,--show-email", "", "Print addresses in place of names"},
    {"-f,--show-name", "", "Print each line's path"},
    {"-n,--show-number", "", "Print its number in that commit"},
    {"-s", "", "Print no author and no date"},
    {"-l", "", "Print whole ids"},
    {"-t", "", "Print dates as seconds"},
    {"-b", "", "Print no id for a first commit"},
    {"--root", "", "Do not mark a first commit"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"--date", "STYLE", "As for log"},
    {"-p,--porcelain", "", "Print it for programs"},
    {"--line-porcelain", "", "The same, with the whole commit for each line"},
    {"--no-progress", "", "Always so"},
});
constexpr auto kOwnBlameFlags = std::to_array<Flag>({
    {"--function", "NAME", "Only this definition's lines", "function"},
    {"--lossy", "", "Print U+FFFD for bytes that are not UTF-8", "lossy"},
    {"--grouped", "", "With --json, give runs of lines", "grouped"},
    {"--previous", "", "With --json, name the version before each commit", "previous"},
});

Answer<Place> find_blamed_file(Invocation& run) {
  std::vector<std::string> words = run.line.all_words();
  if (words.empty()) return wrong_usage("blame needs a path");
  if (words.size() > 2 || (run.line.paths && run.line.paths->size() != 1))
    return wrong_usage("blame takes one revision and one path");
  if (!run.line.paths && words.size() == 2 && !find_object(run, words[0]).ok() &&
      find_object(run, words[1]).ok())
    std::swap(words[0], words[1]);
  const std::string path = TRY(path_from_root(run, words.back()));
  if (path.empty()) return Failure(codes::kPathNotFile, "the path is the repository's root");
  if (words.size() == 1) return Place{run.reads_work ? "worktree" : "head", path};
  if (is_range(words.front())) return wrong_usage("a range is not implemented for blame");
  const bool is_own_name =
      !run.line.is_git && is_uncommitted(words.front()) && !find_object(run, words.front()).ok();
  return Place{is_own_name ? words.front() : TRY(find_commit(run, words.front())).hex(), path};
}

Answer<> add_ignored(Invocation& run, Json& arguments) {
  std::vector<std::string> ids;
  for (const std::string& typed : run.flags.values("--ignore-revs-file")) {
    if (run.line.json) arguments.add("ignoreRevisionsFile", typed);
    if (typed.empty()) ids.clear();
    if (typed.empty() || run.line.json) continue;
    std::string text;
    TRY(read_file(run,
                  {run.reads_work ? "worktree" : "head", TRY(path_from_root(run, typed, true))},
                  [&text](std::string_view piece) { text += piece; }));
    for (const ObjectId& id :
         TRY(parse_ignored_commits(text, run.screen.quote(typed), run.reader.hash()))) {
      if (!run.screen.grants().sealed || find_commit(run, id.hex()).ok()) ids.push_back(id.hex());
    }
  }
  for (const std::string& name : run.flags.values("--ignore-rev"))
    ids.push_back(TRY(find_commit(run, name)).hex());
  if (!ids.empty()) arguments.add("ignoreRevisions", Json::array_of(ids));
  return {};
}

Answer<ExitStatus> run_blame(Invocation& run) {
  if (std::ranges::count_if(run.flags.all, [](const TypedFlag& typed) { return typed.is("-C"); }) >
      1)
    return wrong_usage("more than one -C is not implemented");
  const Place file = TRY(find_blamed_file(run));
  Json arguments = run.flags.members();
  arguments.add("path", file.path)
      .add("revision", file.revision)
      .add("cutRange", true)
      .add("grouped", run.line.json && run.flags.has("--grouped"));
  if (!run.line.json)
    arguments.add("lossy", true)
        .add("previous", !run.flags.last_of({"--porcelain", "--line-porcelain"}).empty());
  TRY(add_ignored(run, arguments));

  std::vector<BlameLine> lines;
  int64_t anchor = 1;
  const std::vector<std::string> ranges = run.flags.values("-L");
  for (size_t i = 0; i < std::max<size_t>(ranges.size(), 1); ++i) {
    Json one = arguments;
    if (!ranges.empty()) TRY(TypedLines{ranges[i]}.add_to(run, file, one, anchor));
    TRY(run.ask<BlameRequest>(one, [&](const BlamePage& page) {
      lines.append_range(page.lines.value());
      run.notes.add_if_lossy(page.lossy);
      return true;
    }));
  }
  std::ranges::sort(lines, {}, &BlameLine::line);
  lines.erase(std::ranges::unique(lines, {}, &BlameLine::line).begin(), lines.end());
  // git refuses a file that it has never heard of.
  if (run.line.is_git && file.revision == "worktree" &&
      std::ranges::all_of(lines, [](const BlameLine& line) { return line.commit.empty(); })) {
    const auto files = TRY(StagedFiles::read(run.repository, run.reader));
    if (!std::ranges::contains(files->entries(), file.path, &StagedEntry::path))
      TRY(TypedObject::find(run, "HEAD:" + file.path));
  }
  TRY(print_blame(run, file.path, lines));
  return ExitStatus::kServed;
}

}  // namespace

Command blame_command() {
  return {"blame",
          "[REV] [--] PATH",
          "Show which commit last changed each line",
          {{.flags = kBlameFlags}, {.flags = kOwnBlameFlags, .is_fossicks = true}},
          run_blame,
          nullptr,
          true};
}

}  // namespace fossick
