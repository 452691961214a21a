#include "api/screen/url_credentials.hpp"
#include "base/pattern.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/settings.hpp"
#include "frontends/cli/reader_options.hpp"
#include "frontends/cli/run_for_people.hpp"
#include "frontends/cli/typed/typed_pattern.hpp"
#include "worktree/checkout.hpp"

namespace fossick {
namespace {

constexpr auto kConfigFlags = std::to_array<Flag>({
    {"--get", "", "Print a setting's last value, as usual"},
    {"--get-all", "", "Print all its values"},
    {"--get-regexp", "", "Print the settings whose names match"},
    {"-l,--list", "", "Print all that are served"},
    {"--local", "", "Only the repository's"},
    {"--global", "", "Only the user's"},
    {"--system", "", "Only the system's"},
    {"--type", "bool|int", "Print a value as this"},
    {"--bool", "", "As --type=bool"},
    {"--int", "", "As --type=int"},
    {"--default", "VALUE", "Print this if it is not set"},
    {"--name-only", "", "Print only names"},
    {"--null,-z", "", "End entries with NUL"},
});

// A subsection stands as *. Tokens live in http.*.extraheader, url.* and credential.*, among
// others.
constexpr std::string_view kServedSettings =
    " blame.ignorerevsfile branch.sort branch.*.merge branch.*.pushremote branch.*.rebase "
    "branch.*.remote color.ui commit.gpgsign "
    "core.abbrev core.attributesfile core.autocrlf core.bare core.eol core.excludesfile "
    "core.filemode core.hookspath "
    "core.ignorecase core.logallrefupdates core.precomposeunicode core.quotepath "
    "core.repositoryformatversion core.safecrlf "
    "core.sparsecheckout core.sparsecheckoutcone core.symlinks core.whitespace core.worktree "
    "diff.renames extensions.objectformat "
    "extensions.partialclone extensions.refstorage extensions.worktreeconfig fetch.prune "
    "index.sparse init.defaultbranch "
    "merge.conflictstyle pull.ff pull.rebase push.autosetupremote push.default remote.pushdefault "
    "remote.*.fetch remote.*.mirror "
    "remote.*.partialclonefilter remote.*.promisor remote.*.prune remote.*.push remote.*.pushurl "
    "remote.*.tagopt remote.*.url "
    "safe.directory submodule.*.active submodule.*.branch submodule.*.url tag.sort ";

class ConfigPrinter {
 public:
  ConfigPrinter(const CommandLine& line, Console& console, Screen screen)
      : flags_(line.flags), console_(console), screen_(std::move(screen)) {}

  // Returns whether there were any.
  Result<bool> print_named(std::span<const ConfigEntry> entries,
                           FunctionRef<bool(const ConfigEntry&)> is_wanted, char gap) {
    bool has_found = false;
    bool has_hidden = false;
    for (const ConfigEntry& entry : entries) {
      has_hidden |= !is_served(entry);
      if (!is_served(entry) || !is_wanted(entry)) continue;
      const bool has_value = !flags_.has("--name-only") && (entry.value || !type().empty());
      print(served(name_of(entry)) +
            (has_value ? concat(flags_.has("-z") ? '\n' : gap, TRY(value_of(entry))) : ""));
      has_found = true;
    }
    if (has_hidden)
      console_.note("fossick: note: settings that are not known to be harmless were left out");
    return has_found;
  }

  Result<bool> print_values(std::span<const ConfigEntry> entries, const std::string& name,
                            bool wants_all) {
    std::vector<ConfigEntry> found;
    std::ranges::copy_if(entries, std::back_inserter(found),
                         [&name](const ConfigEntry& entry) { return entry.has_name(name); });
    if (!found.empty() && !is_served(found.front()))
      return invalid("that setting is not known to be harmless, so it is not served");
    if (found.empty() && flags_.has("--default"))
      found.push_back({.value = flags_.value("--default")});
    for (const ConfigEntry& entry :
         std::span(found).last(wants_all || found.empty() ? found.size() : 1))
      print(TRY(value_of(entry)));
    return !found.empty();
  }

  std::string served(std::string_view text) const {
    return *screen_.text(without_credentials(text)).value_or("(withheld)");
  }

 private:
  bool is_served(const ConfigEntry& entry) const {
    const std::string kind =
        concat(' ', entry.section, entry.subsection.empty() ? "." : ".*.", entry.key, ' ');
    return kServedSettings.contains(kind) ||
           (screen_.grants().authors && (kind == " user.name " || kind == " user.email "));
  }

  std::string type() const {
    const std::string_view last = flags_.last_of({"--type", "--bool", "--int"});
    return last == "--type" ? flags_.value(last).value() : std::string(trim_start(last, "-"));
  }

  Result<std::string> value_of(const ConfigEntry& entry) const {
    std::string text = served(entry.value.value_or(""));
    if (type().empty()) return text;
    const std::optional<int64_t> number = parse_number<int64_t>(text);
    if (type() == "int" && number) return concat(*number);
    if (type() == "bool" &&
        (number || entry.is_true() ||
         std::string_view(" false no off  ").contains(concat(' ', lower_case(text), ' '))))
      return entry.is_true() ? "true" : "false";
    return invalid("the value is no ", type());
  }

  void print(const std::string& text) { console_.print(text + (flags_.has("-z") ? '\0' : '\n')); }

  const TypedFlags& flags_;
  Console& console_;
  const Screen screen_;
};

// As in git, there need not be a repository.
Result<Config> read_asked_settings(const CommandLine& line) {
  const std::string_view scope = line.flags.last_of({"--local", "--global", "--system"});
  Config config = TRY(read_users_config(scope.empty() || scope == "--system",
                                        scope.empty() || scope == "--global"));
  if (scope.empty() || scope == "--local") {
    const Result<Session*> session = open_for_people(line);
    if (!session.ok() && (!scope.empty() || session.error().kind() != ErrorKind::kMissing))
      return session.error();
    if (session.ok())
      config.entries.append_range(TRY((*session)->repository().read_config()).entries);
  }
  if (scope.empty()) config.entries.append_range(TRY(typed_settings(line)));
  return config;
}

Result<ExitStatus> run_config(const CommandLine& line, Console& console) {
  const Options options = TRY(read_options(line, true));
  if (!options.live || line.json) return invalid("config needs a live reader, and has no --json");
  std::span<const std::string> words = line.words;
  std::string_view action = line.flags.last_of({"--get", "--get-all", "--get-regexp", "--list"});
  if (action.empty() && !words.empty() && (words.front() == "get" || words.front() == "list")) {
    action = words.front() == "get" ? "--get" : "--list";
    words = words.subspan(1);
  }
  if (action.empty() && (words.size() > 1 || (words.size() == 1 && words.front() == "edit")))
    return invalid("Fossick only reads, and this would change a setting");
  if (words.size() != (action == "--list" ? 0 : 1))
    return invalid("config takes --list, or one name");

  if (line.flags.has("--name-only") && action != "--list" && action != "--get-regexp")
    return invalid("--name-only needs --list or --get-regexp");

  const Config config = TRY(read_asked_settings(line));
  ConfigPrinter printer(line, console, TRY(Screen::create(options, true)));
  if (action == "--list") {
    TRY(printer.print_named(config.entries, [](const ConfigEntry&) { return true; }, '='));
    return ExitStatus::kServed;
  }
  if (action != "--get-regexp")
    return status_of_answer(
        TRY(printer.print_values(config.entries, words.front(), action == "--get-all")));
  // As in git, the pattern's section and key are in lower case.
  std::string typed = words.front();
  for (size_t at = 0; at < typed.size(); ++at) {
    if (at < typed.find('.') || at > typed.rfind('.')) typed[at] = to_lower(typed[at]);
  }
  const Pattern pattern =
      TRY(Pattern::compile(TRY(to_re2(typed, PatternKind::kExtended)), {.is_regex = true}));
  return status_of_answer(TRY(printer.print_named(
      config.entries,
      [&](const ConfigEntry& entry) { return pattern.occurs_in(printer.served(name_of(entry))); },
      ' ')));
}

}  // namespace

Command config_command() {
  return {
      .name = "config",
      .usage = "NAME",
      .help = "Print harmless settings",
      .groups = {{.flags = kConfigFlags}},
      .run_alone = run_config,
      .writing_flags =
          " -e --add --edit --remove-section --rename-section --replace-all --unset --unset-all ",
      .exclusive_flags = " --get --get-all --get-regexp --list "};
}

}  // namespace fossick
