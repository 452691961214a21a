#include <map>
#include <ranges>

#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/walk_flags.hpp"
#include "frontends/cli/print/shown_commit.hpp"
#include "frontends/cli/print/text_width.hpp"

namespace fossick {
namespace {

constexpr auto kShortlogFlags = std::to_array<Flag>({
    {"-s,--summary", "", "Print only how many commits each has"},
    {"-n,--numbered", "", "Put those with the most first"},
    {"-e,--email", "", "Print their addresses too"},
    {"--committer,-c", "", "Group by committer"},
});

class Shortlog {
 public:
  explicit Shortlog(Invocation& run) : run_(run), annotations_(run) {}

  Answer<> add_walk() {
    Walk walk = TRY(Walk::of(run_, annotations_));
    walk.arguments.add("stored", true).add("idsOnly", true);
    return walk.visit(run_,
                      [this](const CommitInfo&, const CommitExtras& extras,
                             std::span<const std::string>) -> Answer<> {
                        const CommitText text(extras.stored.value());
                        TRY(add(run_.flags.has("-c") ? text.committer_line() : text.author_line(),
                                subject_of(text)));
                        return {};
                      });
  }

  // What `git log` has printed.
  Status add_log(std::string_view log) {
    const bool by_committer = run_.flags.has("-c");
    while (!log.empty()) {
      std::string_view line = take_line(log);
      if (!skip_prefix(line, by_committer ? "Commit: " : "Author: ") &&
          !skip_prefix(line, by_committer ? "committer " : "author "))
        continue;
      while (!take_line(log).empty()) {
      }
      log = trim_start(log, "\n");
      TRY(add(line, std::string(take_line(log))));
    }
    return {};
  }

  void print() const {
    std::vector<const Subjects::value_type*> people;
    for (const auto& person : subjects_) people.push_back(&person);
    if (run_.flags.has("--numbered"))
      std::ranges::stable_sort(people, std::greater(),
                               [](const auto* person) { return person->second.size(); });
    for (const auto* person : people) {
      const auto& [name, subjects] = *person;
      if (run_.flags.has("--summary")) {
        run_.print_record(concat(aligned_number(subjects.size(), 6), '\t', name));
        continue;
      }
      run_.print_record(concat(name, " (", subjects.size(), "):"));
      for (const std::string& subject : subjects | std::views::reverse)
        run_.print_record("      " + subject);
      run_.print_record("");
    }
  }

 private:
  using Subjects = std::map<std::string, std::vector<std::string>>;

  Status add(std::string_view line, const std::string& subject) {
    const Identity person = TRY(annotations_.mapped(Identity::parse(line)));
    std::string_view shown = trim(subject);
    if (shown.starts_with("[PATCH") && shown.contains(']')) take_until(shown, ']');
    subjects_[concat(person.name, has_addresses_ ? concat(" <", person.email, '>') : "")]
        .emplace_back(subject.empty() ? "<none>" : trim(shown));
    return {};
  }

  Invocation& run_;
  Annotations annotations_;
  const bool has_addresses_ = run_.flags.has("--email");
  Subjects subjects_;
};

Answer<ExitStatus> run_shortlog(Invocation& run) {
  if (!run.screen.grants().authors) return wrong_usage("shortlog needs the host's option authors");
  Shortlog shortlog(run);
  const bool has_start = !TRY(Operands::of(run, run.line.words)).revisions.empty() ||
                         !run.flags.last_of({"--all", "--branches", "--tags", "--remotes"}).empty();
  if (has_start || !run.line.is_git || is_terminal(kStandardInput)) {
    TRY(shortlog.add_walk());
  } else {
    const std::string log = TRY(read_stream(kStandardInput, run.call.limits.output_max_bytes));
    if (log.empty())
      run.notes.add("without a revision, shortlog reads a log from standard input; name HEAD");
    TRY(shortlog.add_log(log));
  }
  shortlog.print();
  return ExitStatus::kServed;
}

}  // namespace

Command shortlog_command() {
  return {"shortlog",
          "[REV | RANGE]... [-- PATH...]",
          "List commits by author",
          {{.flags = kShortlogFlags}, kWalkGroup},
          run_shortlog};
}

}  // namespace fossick
