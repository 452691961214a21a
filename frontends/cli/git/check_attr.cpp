#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/attribute_paths.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

constexpr auto kCheckAttrFlags = std::to_array<Flag>({
    {"--stdin", "", "Read the paths from standard input"},
    {"-z", "", "End all with NUL, and quote nothing"},
});

std::string word_for(std::string_view value) {
  if (value == PathAttributes::kSet) return "set";
  if (value == PathAttributes::kUnset) return "unset";
  return value.empty() ? "unspecified" : std::string(value);
}

Answer<ExitStatus> run_check_attr(Invocation& run) {
  TRY(run.need_work_tree());
  const Attributes& attributes = *TRY(granted_attributes(run));
  std::vector<std::string> names = run.line.words;
  std::vector<std::string> paths = run.line.all_words();
  const bool reads_input = run.flags.has("--stdin");
  // Without --, only the first word names an attribute.
  if (!reads_input && paths.size() == names.size() && !names.empty()) names.resize(1);
  paths.erase(paths.begin(), paths.begin() + std::ssize(names));
  if (names.empty() || paths.empty() != reads_input)
    return wrong_usage("check-attr needs an attribute, and either paths or --stdin");
  if (reads_input) paths = TRY(paths_on_input(run));

  const bool ends_by_nul = run.flags.has("-z");
  const std::string gap = ends_by_nul ? std::string(1, '\0') : ": ";
  for (const std::string& typed : paths) {
    const std::string path = TRY(path_from_root(run, typed));
    const std::string label = ends_by_nul ? run.served(typed) : run.quote(run.served(typed));
    for (const std::string& name : names) {
      const std::string_view value = TRY(attributes.value_of(run.reader, path, name));
      run.print_record(concat(label, gap, name, gap, run.served(word_for(value))));
    }
  }
  return status_of_answer(true);
}

}  // namespace

Command check_attr_command() {
  return {"check-attr",
          "NAME... -- PATH...",
          "Print attributes of paths",
          {{.flags = kCheckAttrFlags}},
          run_check_attr};
}

}  // namespace fossick
