#include "frontends/cli/help.hpp"

#include "base/byte_search.hpp"
#include "frontends/cli/general_flags.hpp"

namespace fossick {
namespace {

constexpr std::string_view kExamples = R"(
Examples:
  fossick log --oneline -20 -- src/     the latest commits that changed a folder
  fossick search parse_header           the commits that added or removed a text
  fossick blame -L 10,40 src/main.c     the commit that last changed each line
  fossick recall uploads time out       past work, without its exact words
  fossick -C ~/project serve            an MCP server on standard input and output
  ln -s fossick git                     a git that only reads
)";

constexpr std::string_view kStatuses =
    "Exit status: 0; 1 after a refusal; 2 for a wrong command line or a repository that cannot be "
    "opened.\n"
    "Under the name git, it is git's.\n";

std::string spelling_of(const Flag& flag) {
  const std::string names = join(split(flag.names, ','), ", ");
  if (flag.value.ends_with('?')) return concat(names, " [", trim_end(flag.value, "?"), ']');
  if (!flag.value.starts_with('['))
    return concat(names, flag.value.empty() ? "" : " ", trim_end(flag.value, "|"));
  return concat(names, flag.key().starts_with("--") ? "[=" : "[", flag.value.substr(1));
}

void append_row(std::string& out, std::string_view name, std::string_view help) {
  constexpr size_t kWidth = 34;
  append(out, "  ", name, std::string(std::max(kWidth, name.size() + 2) - name.size(), ' '), help,
         '\n');
}

void append_groups(std::string& out, std::span<const FlagGroup> groups, bool is_git) {
  for (const FlagGroup& group : groups) {
    if (group.flags.empty() || (is_git && group.is_fossicks)) continue;
    const std::string_view untitled = group.is_fossicks ? "Only under the name fossick" : "Flags";
    append(out, '\n', group.title.empty() ? untitled : group.title, ":\n");
    for (const Flag& flag : group.flags) append_row(out, spelling_of(flag), flag.help);
  }
}

std::string roff(std::string_view text) {
  std::string out(text);
  replace_all(out, "\\", "\\e");
  replace_all(out, "-", "\\-");
  return (out.starts_with('.') ? "\\&" : "") + out;
}

std::string roff_list(const FlagGroup& group) {
  std::string out;
  for (const Flag& flag : group.flags)
    append(out, ".TP\n.B ", roff(spelling_of(flag)), '\n', roff(flag.help), '\n');
  return out;
}

std::string markdown_list(const FlagGroup& group) {
  std::vector<std::string> flags;
  for (const Flag& flag : group.flags)
    replace_all(flags.emplace_back(concat('`', spelling_of(flag), '`')), "|", "\\|");
  return (group.is_fossicks ? "as `fossick` also " : "") + join(flags, " ");
}

// Visits each command's groups, and returns those that several share.
std::vector<FlagGroup> visit_groups(
    std::span<const Command> commands,
    FunctionRef<void(const Command&, std::span<const FlagGroup>)> visit) {
  std::vector<FlagGroup> shared;
  for (const Command& command : commands) {
    std::vector<Flag> tool_flags;
    const std::vector<FlagGroup> groups = command.flag_groups(false, tool_flags);
    visit(command, groups);
    std::ranges::copy_if(groups, std::back_inserter(shared), [&shared](const FlagGroup& group) {
      return !group.title.empty() && !std::ranges::contains(shared, group.title, &FlagGroup::title);
    });
  }
  return shared;
}

}  // namespace

std::string help_text(std::span<const Command> commands, const Command* command, bool is_git) {
  const std::string_view program = is_git ? "git" : "fossick";
  std::string out;
  if (command != nullptr) {
    append(out, command->help, ".\n\nUsage: ", program, ' ', command->name, ' ', command->usage,
           '\n');
    std::vector<Flag> tool_flags;
    append_groups(out, command->flag_groups(is_git, tool_flags), is_git);
    return out;
  }
  append(out,
         is_git ? "This is Fossick, which stands in for git's reading commands."
                : "Fossick reads git history without git.",
         "\n\nUsage: ", program, " [OPTIONS] COMMAND ...\n\nCommands:\n");
  for (const Command& each : commands) {
    if (each.is_gits || !is_git) append_row(out, each.name, each.help);
  }
  append_groups(out, kGeneralGroups, is_git);
  return concat(out, is_git ? "" : kExamples, "\n`", program,
                " COMMAND --help` lists a command's own flags.\n", is_git ? "" : kStatuses);
}

std::string manual_page(std::span<const Command> commands) {
  std::string out =
      ".TH FOSSICK 1\n.SH NAME\nfossick \\- read git repositories without git\n.SH SYNOPSIS\n.B "
      "fossick\n[OPTIONS] COMMAND ...\n"
      ".SH DESCRIPTION\nFossick gives git's answers, and never writes to a repository. Through a "
      "link named\n.BR git ,\n"
      "it stands in for git's reading commands. FOSSICK_CONFIG names a file of options that no "
      "flag loosens.\n.SH COMMANDS\n";
  std::vector<FlagGroup> shared =
      visit_groups(commands, [&out](const Command& command, std::span<const FlagGroup> groups) {
        append(out, ".SS ", roff(concat(command.name, ' ', command.usage)), '\n',
               roff(command.help), ".\n");
        for (const FlagGroup& group : groups)
          out += group.title.empty() ? roff_list(group) : concat(".PP\nSee ", group.title, ".\n");
      });
  shared.append_range(kGeneralGroups);
  out += ".SH SHARED FLAGS\n";
  for (const FlagGroup& group : shared) append(out, ".SS ", group.title, '\n', roff_list(group));
  return concat(out, ".SH EXIT STATUS\n", kStatuses);
}

std::string markdown_reference(std::span<const Command> commands) {
  std::string out = "| Command | Flags |\n|---|---|\n";
  std::vector<FlagGroup> shared = visit_groups(commands, [&out](const Command& command,
                                                                std::span<const FlagGroup> groups) {
    std::vector<std::string> parts;
    for (const FlagGroup& group : groups) {
      if (!group.flags.empty())
        parts.push_back(group.title.empty() ? markdown_list(group) : concat('*', group.title, '*'));
    }
    std::string usage(trim_end(concat(command.name, ' ', command.usage)));
    replace_all(usage, "|", "\\|");
    append(out, "| `", usage, command.is_gits ? "`" : "` †", " | ", join(parts, "; "), " |\n");
  });
  shared.push_back(kGeneralGroups.front());
  out += "\n| Shared | Flags |\n|---|---|\n";
  for (const FlagGroup& group : shared)
    append(out, "| *", group.title, "* | ", markdown_list(group), " |\n");
  return out;
}

}  // namespace fossick
