#include "frontends/cli/command_line.hpp"

#include <CLI/CLI.hpp>

#include "api/open/tool_list.hpp"
#include "api/session/version.hpp"
#include "frontends/cli/git_spellings.hpp"

namespace fossick {
namespace {

constexpr const char* kExamples = R"(Examples:
  fossick log -n 20 -- src/             the latest commits that changed a folder
  fossick search parse_header           the commits that added or removed a text
  fossick search -G -e --verbose        every added or removed line that holds a text
  fossick blame -L 10,40 src/main.c     the commit that last changed each line
  fossick diff v1.0..v1.1 -- docs/      what changed between two releases
  fossick show v1.0:README.md           a file as it was
  fossick commit HEAD~3                 a commit's message, files and first tags
  fossick recall uploads time out       past work, without its exact words
  fossick call history_log '{"path":"README.md"}'
  fossick -C ~/project serve            an MCP server on standard input and output

Options may come before or after the command. `fossick COMMAND --help` lists a command's own.
Exit status: 0; 1 after a refusal; 2 for a wrong command line or a repository that cannot be opened.)";

// Declares flags that each set one member of a JSON object.
class Members {
 public:
  Members(CLI::App& app, Json& object) : app_(app), object_(object) {}

  Members& flag(std::string_view flags, std::string_view name, std::string_view help,
                Json value = true) {
    app_.add_flag_callback(
        std::string(flags),
        [&object = object_, name, value = std::move(value)] { object.add(name, value); },
        std::string(help));
    return *this;
  }

  template <class Value = std::string>
  Members& option(std::string_view flags, std::string_view name, std::string_view placeholder,
                  std::string_view help) {
    const auto set = [&object = object_, name](const Value& value) { object.add(name, value); };
    app_.add_option_function<Value>(std::string(flags), set, std::string(help))
        ->type_name(std::string(placeholder))
        ->take_last();
    return *this;
  }

  Members& list(std::string_view flags, std::string_view name, std::string_view placeholder,
                std::string_view help, char delimiter = '\0') {
    const auto set = [&object = object_, name](const std::vector<std::string>& values) {
      object.add(name, Json::array_of(values));
    };
    app_.add_option_function<std::vector<std::string>>(std::string(flags), set, std::string(help))
        ->type_name(std::string(placeholder))
        ->allow_extra_args(false)
        ->delimiter(delimiter);
    return *this;
  }

  // Declares the flags that a tool's arguments have.
  void flags_of(const Tool& tool) {
    for (const auto arguments = tool.arguments({});
         const BoundArgument& argument : arguments->all()) {
      if (argument.flags.empty()) continue;
      const auto help =
          argument.flag_help.empty() ? trim_end(argument.help, ".") : argument.flag_help;
      if (argument.kind == ArgumentKind::kFlag || !argument.flag_value.empty()) {
        flag(argument.flags, argument.name, help,
             argument.flag_value.empty() ? Json(true) : argument.flag_value);
      } else if (argument.is_number()) {
        option<int64_t>(argument.flags, argument.name, "N", help);
      } else if (argument.is_list()) {
        list(argument.flags, argument.name, "TEXT", help);
      } else {
        option(argument.flags, argument.name,
               argument.kind == ArgumentKind::kDate ? "DATE" : "TEXT", help);
      }
    }
  }

 private:
  CLI::App& app_;
  Json& object_;
};

// A command's usage is written out, since CLI11 cannot derive forms such as FROM..TO.
class Help final : public CLI::Formatter {
 public:
  explicit Help(std::string usage) : usage_(std::move(usage)) { column_width(32); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return concat("\nUsage: fossick [OPTIONS] ", usage_, '\n');
  }

 private:
  std::string usage_;
};

class Grammar {
 public:
  Grammar(CommandLine& line, std::span<const std::string> words)
      : app_("Fossick reads git history without git.", "fossick"), line_(line), words_(words) {
    app_.formatter(std::make_shared<Help>("COMMAND ..."));
    app_.require_subcommand(0, 1)->fallthrough();
    // Words are taken as extras, because CLI11 would split a positional such as "[a,b]".
    app_.allow_extras();
    app_.set_version_flag("--version", concat("fossick ", kVersion), "Print the version");
    add_reader_options();
    for (const Tool* tool : tools_) add_tool_command(*tool);
    add_other_commands();
    add_component_commands();
    app_.footer(kExamples);
  }

  Status parse() {
    std::vector<std::string> words(words_.rbegin(), words_.rend());
    try {
      app_.parse(words);
    } catch (const CLI::CallForHelp&) {
      line_.help = app_.help();
      return {};
    } catch (const CLI::CallForVersion& version) {
      line_.help = concat(version.what(), '\n');
      return {};
    } catch (const CLI::ParseError& error) {
      return invalid(error.what());
    }
    line_.words = app_.remaining(true);
    for (const std::string& word : line_.words) {
      if (app_.get_subcommands().empty() || (word.starts_with('-') && word != "-"))
        return unexpected(word);
    }
    if (app_.get_subcommands().empty())
      return invalid("name a command, such as log, search or blame");
    line_.command = app_.get_subcommands().front()->get_name();
    for (const Tool* tool : tools_) {
      if (tool->command.name == line_.command) line_.tool = tool;
    }
    return {};
  }

 private:
  Error unexpected(const std::string& word) const {
    if (!word.starts_with('-')) return invalid("unknown command '", word, "'");
    if (const auto advice = advice_on_flag(word))
      return invalid("unknown option ", word, "; ", *advice);
    const bool takes_needle = was_typed("search") || was_typed("grep");
    return invalid("unknown option ", word,
                   takes_needle ? "; put -e before a needle that starts with a dash" : "");
  }

  bool was_typed(std::string_view word) const { return std::ranges::contains(words_, word); }

  // Declares a command only if a typed word could name it. Declaring all of them would take a tenth
  // of a small call's time.
  CLI::App* command(std::string_view name, std::string_view usage, std::string_view description,
                    std::string_view alias = {}) {
    const bool is_named = was_typed(name) || (!alias.empty() && was_typed(alias));
    if (!is_named && !was_typed("-h") && !was_typed("--help")) return nullptr;
    CLI::App* command = app_.add_subcommand(std::string(name), std::string(description));
    command->formatter(std::make_shared<Help>(concat(name, ' ', usage)));
    return alias.empty() ? command : command->alias(std::string(alias));
  }

  template <class Value>
  static CLI::Option* option(CLI::App& app, const char* flags, std::optional<Value>& target,
                             const char* placeholder, const char* help) {
    const auto set = [&target](const Value& value) { target = value; };
    return app.add_option_function<Value>(flags, set, help)->type_name(placeholder)->take_last();
  }

  void add_reader_options() {
    ReaderFlags& reader = line_.reader;
    Members(app_, reader.options)
        .option("-C", "repository", "DIR", "Work as if started in DIR")
        .option("--revision", "revision", "REV", "The pin: tools read it and its ancestors (HEAD)")
        .list("--also-revision", "alsoRevisions", "REV", "Admit another tip and its ancestors")
        .flag("--all-tags", "allTags", "Admit every tag and its ancestors")
        .flag("--live", "live", "Grant branches, names, authors and uncommitted work")
        .flag("--pinned", "live", "Grant none of those", false)
        .flag("--sealed", "sealed", "Answer as a clone of only the scope would")
        .flag("--all-branches", "allBranches", "Admit every branch and its ancestors")
        .flag("--revision-names", "revisionNames", "Let tools take names such as main~2")
        .flag("--authors", "authors", "Say who wrote each commit")
        .flag("--work-tree-reads", "workTree", "Read uncommitted work")
        .flag("--attributes", "attributes", "Obey .gitattributes where they run nothing")
        .flag("--screened-names", "screenedNames", "List credential files by name")
        .flag("--text", "pageFormat", "Serve pages as text in place of JSON", "text")
        .list("--allow-root", "allowedRoots", "DIR", "Let gitfiles and alternates lead only there")
        .list("--mask-root", "maskRoots", "DIR", "Serve this text as <host-root>")
        .flag("--keep-generated", "generatedPaths", "Serve node_modules, build and the like",
              Json::Array())
        .list("--tools", "tools", "A,B", "Grant only these tools", ',')
        .option("--tool-prefix", "toolPrefix", "P", "Put P before each tool's name")
        .option("--record", "record", "FILE", "Append a line of JSON for each call")
        .list("--source", "sources", "PATH", "Bind this tracked file as evidence")
        .list("--text-source", "textSources", "PATH",
              "Bind this file by its lines, whatever its name")
        .list("--change", "changes", "FROM..TO", "Bind the diff of this range as evidence")
        .list("--read-scope", "readScope", "DIR", "Bind only what lies in these folders")
        .option("--pdfium-library", "pdfiumLibrary", "FILE", "The libpdfium.so that reads PDFs")
        .flag("--journal", "journal", "Let read_history read history.md")
        .option("--model", "model", "DIR", "Search entries by meaning, with this model")
        .option("--index-dir", "indexDir", "DIR", "Keep the index and the embeddings here")
        .flag("--no-index", "index", "Use no history index", false)
        .option<int64_t>("--threads", "threads", "N",
                         "Threads for one call (usable cores, at most 8)");
    app_.add_option("--secret-env", reader.secret_variables,
                    "Serve nothing that holds this variable's value")
        ->type_name("VARIABLE")
        ->allow_extra_args(false);
    app_.add_option("--limit", reader.limits, "Set a limit; `doctor --limits` lists them")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false);
    option(app_, "--config", reader.config, "FILE", "Read options from a JSON object; flags win");
    app_.add_flag("--json", line_.json, "Print each page as one line of JSON");
    app_.add_option("--color", line_.colour, "Colour the output")
        ->check(CLI::IsMember({"auto", "always", "never"}))
        ->type_name("WHEN");
  }

  void add_tool_command(const Tool& tool) {
    const auto [name, usage, help, alias] = tool.command;
    CLI::App* app = name.empty() ? nullptr : command(name, usage, help, alias);
    if (app == nullptr) return;
    Members(*app, line_.arguments).flags_of(tool);

    // git's own spellings, which stand for no single argument.
    if (tool.arguments({})->find(ArgumentKind::kLine) != nullptr)
      option(*app, "-L", line_.line_range, "START,END",
             "Only these lines; END may be +COUNT or absent; or :FUNCTION");
    if (name == "diff") app->add_flag("--cached,--staged", line_.staged, "Show what is staged");
    if (name == "status")
      app->add_flag("-s,--short,-b,--branch")->description("As in git; both always hold");
    if (name == "log")
      app->add_flag("--oneline", line_.one_line, "Print each commit's short id and subject");
    if (tool.arguments({})->find("renames") != nullptr)
      Members(*app, line_.arguments).flag("--no-renames", "renames", "Detect no renames", false);
    if (tool.arguments({})->find("status") != nullptr)
      option(*app, "--diff-filter", line_.diff_filter, "ADMRT", "Only files with these statuses");
    if (name == "grep") app->add_flag("-n,-F")->description("As in git; both always hold");
  }

  void add_other_commands() {
    if (CLI::App* call =
            command("call", "[--all | --page N] TOOL ARGUMENTS_JSON",
                    "Call a tool as a model does; - reads the arguments from standard input")) {
      CLI::Option* all = call->add_flag("--all", line_.all_pages, "Print every page");
      call->add_option("--page", line_.page, "Print page N")->type_name("N")->excludes(all);
    }
    if (CLI::App* serve = command("serve", "[--follow]",
                                  "Serve the tools over MCP on standard input and output")) {
      Members(*serve, line_.reader.options)
          .flag("--follow", "follow", "Read the pin and the tags again before each new call");
    }
    if (CLI::App* doctor =
            command("doctor", "[--limits]", "Describe the repository, and what would help")) {
      doctor->add_flag("--limits", line_.lists_limits, "List the limits in force");
    }
    command("verify-record", "FILE", "Check a record of calls");
  }

  void add_component_commands() {
    CLI::App* recall = command("recall", "[-n N] [QUERY... | --entry ID]",
                               "List recent work, or find it without its exact words");
    const auto recall_tool = std::ranges::find(tools_, ToolGroup::kRecall, &Tool::group);
    if (recall != nullptr && recall_tool != tools_.end())
      Members(*recall, line_.arguments).flags_of(**recall_tool);
    if (CLI::App* index = command("index", "[--status | --remove]",
                                  "Build or update the index, which makes answers far quicker")) {
      index->add_flag_callback(
          "--status", [this] { line_.index_action = "status"; }, "Say what it holds");
      index->add_flag_callback("--remove", [this] { line_.index_action = "remove"; }, "Delete it");
      Members(*index, line_.arguments)
          .flag("--commits", "source", "Read commits, even with --journal", "commits");
    }
    command("bind", "--source PATH...", "Print the sources' binding, and begin a step");
    command("preload", "--source PATH...", "Read the unread spans that fit the step's budget");
    command("coverage", "--source PATH... --record FILE", "Say how much of each source was read");
    command("check-citations", "--record FILE PATCH",
            "List the added sentences that nothing supports");
  }

  const Tools tools_ = all_tools();
  CLI::App app_;
  CommandLine& line_;
  std::span<const std::string> words_;
};

}  // namespace

Result<CommandLine> CommandLine::parse(std::span<const std::string> typed) {
  CommandLine line;
  // A `--` right after -e or -S is a needle.
  auto separator = typed.begin();
  for (; separator != typed.end() && *separator != "--"; ++separator) {
    if ((*separator == "-e" || *separator == "-S") && separator + 1 != typed.end()) ++separator;
  }
  if (separator != typed.end()) line.paths.emplace(separator + 1, typed.end());
  TRY(Grammar(line, spelt_out({typed.begin(), separator})).parse());
  if (line.page == 0 || line.page > INT64_MAX) return invalid("--page counts from 1");
  if (const auto* count = line.arguments["maxCount"].get<int64_t>(); count != nullptr && *count < 1)
    return invalid("-n must be at least 1");
  return line;
}

}  // namespace fossick
