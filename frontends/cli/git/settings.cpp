#include "frontends/cli/git/settings.hpp"

#include "base/platform/system.hpp"
#include "frontends/cli/general_flags.hpp"
#include "worktree/checkout.hpp"

namespace fossick {
namespace {

// A setting that stands for a flag of some commands. Of a pair "a/b", b stands for false.
struct SettingFlag {
  std::string_view setting;
  std::string_view commands;
  std::string_view flag;
};

constexpr std::string_view kLogs = " log show reflog stash ";
constexpr std::string_view kDiffs = " diff log show stash ";
constexpr auto kSettingFlags = std::to_array<SettingFlag>({
    {"blame.date", " blame ", "--date"},
    {"blame.ignorerevsfile", " blame ", "--ignore-revs-file"},
    {"blame.showemail", " blame ", "--show-email"},
    {"blame.showroot", " blame ", "--root"},
    {"branch.sort", " branch ", "--sort"},
    {"diff.noprefix", kDiffs, "--no-prefix"},
    {"diff.renames", kDiffs, "/--no-renames"},
    {"format.pretty", " log show ", "--pretty"},
    {"grep.extendedregexp", " grep log ", "--extended-regexp"},
    {"grep.fullname", " grep ", "--full-name"},
    {"grep.linenumber", " grep ", "--line-number"},
    {"log.abbrevcommit", kLogs, "--abbrev-commit"},
    {"log.date", " log show ", "--date"},
    {"log.mailmap", kLogs, "/--no-use-mailmap"},
    {"status.renames", " status ", "/--no-renames"},
    {"status.showuntrackedfiles", " status ", "--untracked-files"},
    {"tag.sort", " tag ", "--sort"},
});

// Those that the commands read themselves, and those that no reading command heeds.
constexpr std::string_view kAcceptedSettings =
    " advice. alias. author. commit. committer. credential. fetch. gc. gpg. http. init. lfs. "
    "maintenance. pack. pager. protocol. "
    "pull. push. rebase. receive. safe. transfer. user. color.ui core.abbrev core.askpass "
    "core.editor core.fsmonitor "
    "core.hookspath core.longpaths core.pager core.preloadindex core.quotepath core.sshcommand "
    "core.untrackedcache grep.patterntype ";

// These are accepted with the value that is git's default.
constexpr std::string_view kUsualValues =
    " color.branch=false color.diff=false color.grep=false color.status=false "
    "diff.algorithm=default diff.algorithm=myers "
    "diff.context=3 diff.external= diff.mnemonicprefix=false diff.relative=false "
    "i18n.logoutputencoding=utf-8 log.decorate=false "
    "log.follow=false log.showroot=true log.showsignature=false status.relativepaths=true "
    "status.submodulesummary=false ";

bool is_accepted(const ConfigEntry& entry) {
  const std::string name = name_of(entry);
  const std::string value = lower_case(entry.value.value_or("true"));
  const bool is_off = value == "no" || value == "off" || value == "never" || value == "0";
  if (name == "diff.renames" && value.starts_with("cop")) return false;
  return kAcceptedSettings.contains(concat(' ', entry.section, ". ")) ||
         kAcceptedSettings.contains(concat(' ', name, ' ')) ||
         kUsualValues.contains(concat(' ', name, '=', is_off ? "false" : value, ' ')) ||
         std::ranges::contains(kSettingFlags, name, &SettingFlag::setting);
}

Result<ConfigEntry> entry_of(std::string_view name, std::optional<std::string_view> value) {
  if (!name.contains('.')) return invalid("a setting's name needs a section, as in core.abbrev");
  const std::string_view section = take_until(name, '.');
  const size_t key = name.rfind('.') + 1;
  return ConfigEntry{lower_case(section), std::string(name.substr(0, std::max<size_t>(key, 1) - 1)),
                     lower_case(name.substr(key)),
                     value.transform([](std::string_view text) { return std::string(text); })};
}

Status check_variables(CommandLine& line) {
  const auto is_on = [](const char* name) {
    return ConfigEntry{.value = std::string(environment_variable(name).value_or(""))}.is_true();
  };
  for (const char* name : {"GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"}) {
    if (is_on(name)) return invalid("the variable ", name, " is not implemented");
  }
  for (const char* name : {"GIT_NAMESPACE", "GIT_DIFF_OPTS", "GIT_ATTR_SOURCE", "GIT_CONFIG"}) {
    if (!environment_variable(name).value_or("").empty())
      return invalid("the variable ", name, " is not implemented");
  }
  if (is_on("GIT_LITERAL_PATHSPECS"))
    line.general.all.push_back({*find_flag(kGeneralFlags, "--literal-pathspecs")});
  return {};
}

// The word that a setting stands for in this command, or "".
std::string word_for(const ConfigEntry& entry, const CommandLine& line,
                     FunctionRef<const Flag*(std::string_view)> find) {
  const std::string name = name_of(entry);
  if (name == "grep.patterntype" && find("--perl-regexp") != nullptr && entry.value != "default")
    return entry.value == "fixed" ? "--fixed-strings"
                                  : concat("--", entry.value.value_or(""), "-regexp");
  const auto* row = std::ranges::find(kSettingFlags, name, &SettingFlag::setting);
  if (row == kSettingFlags.end() || !row->commands.contains(concat(' ', line.name(), ' ')))
    return "";
  std::string_view if_false = row->flag;
  const std::string_view if_true = take_until(if_false, '/');
  if (const Flag* flag = find(if_true); flag != nullptr && !flag->value.empty())
    return concat(if_true, '=', entry.value.value_or(""));
  return std::string(entry.is_true() ? if_true : if_false);
}

}  // namespace

std::string name_of(const ConfigEntry& entry) {
  return concat(entry.section, '.', entry.subsection, entry.subsection.empty() ? "" : ".",
                entry.key);
}

Result<Config> stored_settings(const Session& session) {
  if (!session.screen().grants().live) return Config();
  Config config = TRY(read_users_config());
  config.entries.append_range(TRY(session.repository().read_config()).entries);
  return config;
}

Result<std::vector<ConfigEntry>> typed_settings(const CommandLine& line) {
  std::vector<ConfigEntry> entries;
  const size_t count =
      parse_number<uint16_t>(environment_variable("GIT_CONFIG_COUNT").value_or("")).value_or(0);
  entries.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    entries.push_back(TRY(entry_of(environment_variable(concat("GIT_CONFIG_KEY_", i)).value_or(""),
                                   environment_variable(concat("GIT_CONFIG_VALUE_", i)))));
  }
  for (const std::string& typed : line.general.values("-c")) {
    std::string_view value = typed;
    const std::string_view name = take_until(value, '=');
    entries.push_back(TRY(entry_of(name, name == typed ? std::nullopt : std::optional(value))));
  }
  return entries;
}

Status apply_settings(CommandLine& line, Config& config) {
  TRY(check_variables(line));
  const size_t stored = config.entries.size();
  config.entries.append_range(TRY(typed_settings(line)));
  const auto find = [&line](std::string_view name) -> const Flag* {
    for (const FlagGroup& group : line.command->groups) {
      if (const Flag* flag = find_flag(group.flags, name)) return flag;
    }
    return nullptr;
  };
  std::vector<TypedFlag> implied;
  for (size_t place = 0; place < config.entries.size(); ++place) {
    const ConfigEntry& entry = config.entries[place];
    const bool is_typed = place >= stored;
    if (is_typed && !is_accepted(entry))
      return invalid("the setting ", entry.section, '.', entry.key,
                     " could change the answer, and is not implemented");
    const bool is_heeded = is_typed || (entry.section != "diff" && entry.section != "log" &&
                                        entry.section != "status");
    const std::string word = is_heeded ? word_for(entry, line, find) : "";
    if (word.empty() || config.find(name_of(entry)) != &entry) continue;
    std::span<const std::string> words(&word, 1);
    const auto flags = take_flags(words, find);
    if (!flags.ok())
      return invalid("the setting ", name_of(entry), " has a value that is not implemented");
    implied.append_range(*flags);
  }
  line.flags.all.insert_range(line.flags.all.begin(), implied);
  return {};
}

}  // namespace fossick
