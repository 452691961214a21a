#include "api/text/short_status.hpp"

#include "api/text/notes.hpp"
#include "base/strings.hpp"

namespace fossick {

std::string status_letters(const StatusEntry& entry) {
  if (entry.conflict) return *entry.conflict;
  if (entry.unstaged == "untracked") return "??";
  if (entry.unstaged == "ignored") return "!!";
  const auto letter = [](const std::optional<std::string>& status) {
    return status ? to_upper(status->front()) : ' ';
  };
  return {letter(entry.staged), letter(entry.unstaged)};
}

std::string short_branch_line(const StatusPage& page) {
  std::string line = concat("## ", page.commit ? "" : "No commits yet on ",
                            page.branch.value_or("HEAD (no branch)"));
  if (!page.upstream) return line;
  std::vector<std::string> facts;
  if (!page.ahead) facts.emplace_back("gone");
  if (page.ahead > 0) facts.push_back(concat("ahead ", page.ahead.value()));
  if (page.behind > 0) facts.push_back(concat("behind ", page.behind.value()));
  return concat(line, "...", *page.upstream,
                facts.empty() ? "" : concat(" [", join(facts, ", "), ']'));
}

void print_short_status(TextOutput& output, const StatusEntry& entry,
                        FunctionRef<std::string(std::string_view path)> name_of,
                        std::string letters) {
  const auto quoted = [name_of](const std::optional<std::string>& path) {
    const std::string name = path ? name_of(*path) : std::string(kWithheld);
    return name.contains(' ') && !name.starts_with('"') ? concat('"', name, '"') : name;
  };
  if (letters.empty()) letters = status_letters(entry);
  output.print(letters.substr(0, 1),
               entry.staged && !entry.conflict ? style::kAdded : style::kRemoved);
  output.print(letters.substr(1), style::kRemoved);
  output.print(
      concat(' ', entry.old_path ? quoted(entry.old_path) + " -> " : "", quoted(entry.path), '\n'));
}

}  // namespace fossick
