#include "frontends/cli/command_line.hpp"

#include "frontends/cli/general_flags.hpp"

namespace fossick {
namespace {

constexpr std::string_view kWritingCommands =
    " add am apply bisect checkout cherry-pick clean clone commit commit-tree fetch gc init "
    "maintenance merge mv notes "
    "pack-refs prune pull push read-tree rebase repack replace reset restore revert rm "
    "sparse-checkout switch "
    "update-index update-ref write-tree ";

class LineParser {
 public:
  LineParser(bool is_git, std::span<const Command> commands) : line_{is_git}, commands_(commands) {}

  Result<CommandLine> parse(std::span<const std::string> words) {
    bool has_more_flags = true;
    while (!words.empty()) {
      const std::string& word = words.front();
      if (word == "--" && line_.command != nullptr) {
        line_.paths.emplace(words.begin() + 1, words.end());
        break;
      }
      if (has_more_flags && word.starts_with('-') && word != "-" && word != "--end-of-options") {
        TRY(add_flags(words));
        continue;
      }
      if (word == "--end-of-options") {
        has_more_flags = false;
      } else if (line_.command != nullptr) {
        line_.flags.all.push_back({.value = word});
      } else {
        TRY(choose_command(word));
      }
      words = words.subspan(1);
    }
    line_.words = line_.flags.words();
    line_.json = line_.general.has("--json");
    if (line_.command == nullptr && !line_.general.has("--help") && !line_.general.has("--version"))
      return invalid("name a command, such as log, diff or blame");
    TRY(check_exclusive_flags());
    return std::move(line_);
  }

 private:
  Status choose_command(const std::string& word) {
    if (word == "help" || word == "version") {
      line_.general.all.push_back({*find_flag(kGeneralFlags, "--" + word)});
      return {};
    }
    const auto found = std::ranges::find(commands_, word, &Command::name);
    if (found == commands_.end() || (line_.is_git && !found->is_gits)) {
      if (kWritingCommands.contains(concat(' ', word, ' ')))
        return invalid("Fossick only reads, and ", word, " would write");
      return invalid("unknown command '", word,
                     line_.is_git ? "': this is Fossick, which has only some of git's" : "'");
    }
    line_.command = &*found;
    groups_ = found->flag_groups(line_.is_git, tool_flags_);
    return {};
  }

  Status check_exclusive_flags() const {
    std::string_view first;
    for (const TypedFlag& typed : line_.flags.all) {
      if (typed.is_word() ||
          !line_.command->exclusive_flags.contains(concat(' ', typed.flag.key(), ' ')))
        continue;
      if (!first.empty() && !typed.is(first))
        return invalid(first, " and ", typed.flag.key(), " do not go together");
      first = typed.flag.key();
    }
    return {};
  }

  const Flag* find_own(std::string_view name) const {
    for (const FlagGroup& group : groups_) {
      if (const Flag* flag = find_flag(group.flags, name)) return flag;
    }
    return nullptr;
  }

  // After the command, git's general flags would hide its own of the same letters.
  const Flag* find_general(std::string_view name) const {
    const bool is_allowed = line_.command == nullptr || name == "--help" || name == "-h" ||
                            (!line_.is_git && (name == "-C" || name.starts_with("--")));
    const Flag* flag = is_allowed ? find_flag(kGeneralFlags, name) : nullptr;
    if (flag != nullptr || line_.is_git) return flag;
    return name == "--no-index" && line_.command != nullptr &&
                   (line_.name() == "diff" || line_.name() == "grep")
               ? nullptr
               : find_flag(kReaderFlags, name);
  }

  Status add_flags(std::span<const std::string>& words) {
    bool is_own = false;
    const auto flags = take_flags(words, [&](std::string_view name) {
      const Flag* own = find_own(name);
      if (own == nullptr && is_own) return own;
      is_own = own != nullptr;
      return is_own ? own : find_general(name);
    });
    if (!flags.ok())
      return flags.error().kind() == ErrorKind::kMissing ? unknown(flags.error().message())
                                                         : flags.error();
    (is_own ? line_.flags : line_.general).all.append_range(*flags);
    return {};
  }

  Error unknown(const std::string& name) const {
    if (line_.command == nullptr) return invalid("unknown option ", name);
    if (line_.command->writing_flags.contains(concat(' ', name, ' ')))
      return invalid("Fossick only reads, and ", line_.name(), ' ', name, " would write");
    const bool takes_needle = line_.name() == "search" || line_.name() == "grep";
    return invalid(
        "unknown option ", name,
        line_.command->is_gits ? concat(": Fossick's ", line_.name(), " does not have it") : "",
        takes_needle ? "; put -e before a needle that starts with a dash" : "");
  }

  CommandLine line_;
  std::span<const Command> commands_;
  std::vector<Flag> tool_flags_;
  std::vector<FlagGroup> groups_;
};

}  // namespace

Result<CommandLine> CommandLine::parse(std::vector<std::string> typed, bool is_git,
                                       std::span<const Command> commands) {
  // Under the name fossick, --color may have its value in the next word, whatever the command.
  const auto colour =
      std::ranges::adjacent_find(typed, [](const std::string& flag, const std::string& value) {
        return flag == "--color" && (value == "always" || value == "never" || value == "auto");
      });
  if (!is_git && colour != typed.end()) {
    append(*colour, '=', colour[1]);
    typed.erase(colour + 1);
  }
  return LineParser(is_git, commands).parse(typed);
}

}  // namespace fossick
