#include "api/text/grep_printer.hpp"
#include "base/pattern.hpp"
#include "frontends/cli/general_flags.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "frontends/cli/typed/typed_pattern.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"

namespace fossick {
namespace {

constexpr auto kGrepFlags = std::to_array<Flag>({
    {"-e", "PATTERN", "A pattern; any of several may match"},
    {"-i,--ignore-case", "", "Ignore case", "ignoreCase"},
    {"-w,--word-regexp", "", "Match only whole words"},
    {"-v,--invert-match", "", "Find the lines that do not match", "inverts"},
    {"-E,--extended-regexp", "", "Patterns are extended ones"},
    {"-F,--fixed-strings", "", "Patterns are plain text"},
    {"-P,--perl-regexp", "", "Patterns are RE2's"},
    {"-G,--basic-regexp", "", "Patterns are basic ones, as usual"},
    {"--cached", "", "Search what is staged"},
    {"--untracked", "", "Search untracked files too", "withUntracked"},
    {"-n,--line-number", "", "Print the numbers of lines"},
    {"-l,--name-only,--files-with-matches", "", "List the files that match"},
    {"-L,--files-without-match", "", "List those that do not"},
    {"-c,--count", "", "Count each file's matching lines"},
    {"-o,--only-matching", "", "Print only what matches"},
    {"-q,--quiet", "", "Print nothing"},
    {"-m,--max-count", "N", "At most so many lines of a file"},
    {"-A,--after-context", "N", "Print so many lines after each"},
    {"-B,--before-context", "N", "Print so many before each"},
    {"-N,-C,--context", "N", "Both"},
    {"-h", "", "Print no names"},
    {"-H", "", "Print them, as usual"},
    {"--full-name", "", "Print paths from the root"},
    {"--heading", "", "Print a file's name above its lines"},
    {"--break", "", "Print an empty line between files"},
    {"--null,-z", "", "End names with NUL, and do not quote them"},
    {"-I", "", "Leave out binary files"},
    {"-a,--text", "", "Take them for text"},
    {"-r,--recursive", "", "Always so"},
});
constexpr auto kOwnGrepFlags = std::to_array<Flag>({
    {"--glob-paths", "", "Paths are pathspecs, even for a pinned reader", "glob"},
});

std::vector<std::string_view> matching_parts(const Pattern& pattern, std::string_view line,
                                             bool takes_only_words) {
  const auto is_word_byte = [line](size_t at) {
    return at < line.size() && (is_letter(line[at]) || is_digit(line[at]) || line[at] == '_');
  };
  std::vector<std::string_view> parts;
  pattern.visit_matches(line, [&](Pattern::Match match) {
    if (match.size == 0) return kNotFound;
    if (takes_only_words &&
        (is_word_byte(match.offset - 1) || is_word_byte(match.offset + match.size)))
      return match.offset + 1;
    parts.push_back(line.substr(match.offset, match.size));
    return match.offset + match.size;
  });
  return parts;
}

Answer<GrepPrinter::Style> read_grep_flags(const TypedFlags& flags,
                                           std::span<const std::string> patterns, Json& arguments) {
  GrepPrinter::Style style{0,
                           0,
                           flags.last_of({"-h", "-H"}) != "-h",
                           flags.has("--line-number"),
                           flags.has("--heading"),
                           flags.has("--break"),
                           flags.has("-z")};
  for (const TypedFlag& typed : flags.all) {
    if (typed.is("--context") || typed.is("--before-context"))
      style.before = static_cast<size_t>(std::clamp<int64_t>(typed.number(), 0, INT32_MAX));
    if (typed.is("--context") || typed.is("--after-context"))
      style.after = static_cast<size_t>(std::clamp<int64_t>(typed.number(), 0, INT32_MAX));
  }
  const PatternKind kind = pattern_kind_of(flags);
  const bool ignores_case = flags.has("--ignore-case");
  const bool takes_only_words = flags.has("--word-regexp");
  const std::string expression = TRY(as_usage(to_re2(patterns, kind)));
  if (!takes_only_words && is_plain_text(patterns, kind, ignores_case))
    arguments.add("needle", patterns.front());
  else
    arguments.add("regex", true)
        .add("needle",
             takes_only_words ? concat(R"((?:^|\W)(?:)", expression, R"()(?:\W|$))") : expression);
  if (flags.has("--only-matching") && style.before + style.after > 0)
    return wrong_usage("-o is not implemented with context");
  if (flags.has("--only-matching") && !flags.has("--invert-match")) {
    style.parts_of = [pattern = TRY(as_usage(Pattern::compile(expression, {true, ignores_case}))),
                      takes_only_words](std::string_view line) {
      return matching_parts(pattern, line, takes_only_words);
    };
  }
  if (style.before + style.after > 0)
    arguments.add("wideContext", std::max(style.before, style.after));
  if (!flags.last_of({"--files-with-matches", "--files-without-match", "--count", "--quiet"})
           .empty())
    arguments.add("filesOnly", true);
  if (flags.has("--files-without-match")) arguments.add("listsAll", true);
  return style;
}

class GrepOutput {
 public:
  GrepOutput(Invocation& run, GrepPrinter::Style style)
      : run_(run), has_names_(style.has_names), printer_(run.console, std::move(style)) {}

  // `revision` is what each name begins with.
  void print(const GrepPage& page, const std::string& revision) {
    for (const GrepFile& file : page.files ? *page.files : std::span<const GrepFile>()) {
      if (!(file.binary && skips_binaries_))
        print_file(name_of(revision, file.path), std::min(file.count, most_));
    }
    for (const GrepMatch& match : page.matches) {
      const std::string name = name_of(revision, match.path);
      count_ = std::exchange(last_name_, name) == name ? count_ + 1 : 1;
      if (count_ > most_ || (match.binary && skips_binaries_)) continue;
      has_found_ = true;
      run_.notes.add_if_lossy(match.lossy);
      if (!match.binary || takes_binaries_) {
        printer_.print(name, match);
      } else if (count_ == 1) {
        printer_.finish();
        run_.console.print(concat("Binary file ", name, " matches\n"));
      }
    }
  }

  // Returns whether anything was found.
  bool finish() {
    printer_.finish();
    return has_found_;
  }

 private:
  std::string name_of(const std::string& revision, const std::optional<std::string>& path) const {
    const std::string name =
        !path ? std::string(kWithheld) : (has_full_names_ ? *path : path_from_here(run_, *path));
    return revision + (ends_by_nul_ ? name : run_.quote(name));
  }

  void print_file(const std::string& name, uint64_t count) {
    const TypedFlags& flags = run_.flags;
    if (flags.has("--files-without-match") != (count == 0)) return;
    has_found_ = true;
    if (flags.has("--quiet")) return;
    if (count == 0 || flags.has("--files-with-matches"))
      run_.print_record(name);
    else
      run_.console.print(concat(has_names_ ? name + (ends_by_nul_ ? '\0' : ':') : "", count, '\n'));
  }

  Invocation& run_;
  const bool has_names_;
  const bool has_full_names_ = run_.flags.has("--full-name");
  const bool ends_by_nul_ = run_.flags.has("-z");
  const bool skips_binaries_ = run_.flags.last_of({"-I", "--text"}) == "-I";
  const bool takes_binaries_ = run_.flags.last_of({"-I", "--text"}) == "--text";
  const uint64_t most_ = static_cast<uint64_t>(run_.flags.number("--max-count").value_or(-1));
  GrepPrinter printer_;
  std::string last_name_;
  uint64_t count_ = 0;
  bool has_found_ = false;
};

Answer<ExitStatus> run_grep(Invocation& run) {
  std::vector<std::string> patterns = run.flags.values("-e");
  std::vector<std::string> words = run.line.words;
  if (patterns.empty() && words.empty())
    return wrong_usage("grep needs a needle; put -e before one that starts with a dash");
  if (patterns.empty()) {
    patterns.push_back(words.front());
    words.erase(words.begin());
  }
  Json arguments = run.flags.members();
  GrepOutput output(run, TRY(read_grep_flags(run.flags, patterns, arguments)));
  Operands operands = TRY(Operands::of(run, words));
  if (const auto paths = TRY(paths_within_here(run, operands.paths)); !paths.empty())
    arguments.add("paths", Json::array_of(paths));
  if (!run.line.json) arguments.add("wholeLines", true);
  if (!operands.revisions.empty() && !run.flags.last_of({"--cached", "--untracked"}).empty())
    return wrong_usage("--cached and --untracked take no revision");
  if (operands.revisions.empty() && (run.line.is_git || run.flags.has("--cached")))
    TRY(run.need_work_tree());
  if (operands.revisions.empty()) operands.revisions.emplace_back();

  for (const std::string& name : operands.revisions) {
    if (path_colon_in(name) != kNotFound)
      return wrong_usage("REV:PATH is not implemented for grep; write REV -- PATH");
    const std::string_view usual =
        run.flags.has("--cached") ? "staged" : (run.reads_work ? "worktree" : "head");
    arguments.add("revision",
                  name.empty() ? std::string(usual) : TRY(find_commit(run, name)).hex());
    TRY(run.ask<GrepRequest>(arguments, [&](const GrepPage& page) {
      output.print(page, name.empty() ? "" : name + ':');
      return true;
    }));
  }
  return status_of_answer(output.finish() || (!run.line.is_git && !run.flags.has("--quiet")));
}

}  // namespace

Command grep_command() {
  return {"grep",
          "PATTERN [REV...] [-- PATH...]",
          "Find the lines that match a pattern",
          {{.flags = kGrepFlags}, kColourGroup, {.flags = kOwnGrepFlags, .is_fossicks = true}},
          run_grep,
          nullptr,
          true};
}

}  // namespace fossick
