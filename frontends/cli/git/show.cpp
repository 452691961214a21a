#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/log.hpp"
#include "frontends/cli/typed/typed_lines.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

constexpr auto kShowFileFlags = std::to_array<Flag>({
    {"--lossy", "", "Print a file as UTF-8, with U+FFFD for other bytes"},
});

Answer<ExitStatus> print_file(Invocation& run, const Place& file) {
  Json arguments = Json::Object();
  int64_t anchor = 1;
  if (const auto lines = run.flags.value("-L"))
    TRY(TypedLines::parse(*lines).add_to(run, file, arguments, anchor));
  if (run.flags.has("--lossy")) arguments.add("lossy", true);
  TRY(read_file(
      run, file, [&run](std::string_view piece) { run.console.print(piece); }, arguments));
  return ExitStatus::kServed;
}

// Under the name fossick, one word that is no revision is a file of the pin.
Answer<std::optional<Place>> find_own_file(Invocation& run) {
  const std::vector<std::string>& words =
      run.line.paths && run.line.words.empty() && run.flags.all.empty() ? *run.line.paths
                                                                        : run.line.words;
  if (run.line.is_git || words.size() != 1 || (run.line.paths && !run.line.words.empty()))
    return std::nullopt;
  const std::string& word = words.front();
  const size_t colon = path_colon_in(word);
  if (&words == &run.line.words && !path_exists(run, word)) {
    if (colon == kNotFound ? find_tips(run, word).ok() : !is_uncommitted(word.substr(0, colon)))
      return std::nullopt;
    if (colon != kNotFound)
      return Place{word.substr(0, colon), TRY(path_from_root(run, word.substr(colon + 1), true))};
  }
  return Place{"head", TRY(path_from_root(run, word))};
}

Answer<> show_object(Invocation& run, LogOutput& output, const Walk& walk, const std::string& name,
                     HashSet<ObjectId>& shown) {
  TypedObject object = TRY(TypedObject::find(run, name));
  ObjectType type = object.place && !object.place->path.empty() && run.line.json
                        ? ObjectType::kBlob
                        : TRY(object.type(run));
  for (; type == ObjectType::kTag; type = TRY(object.type(run))) {
    const std::string tag = TRY(run.stored(object.id));
    if (!run.line.json) TRY(output.commits().print_tag(tag));
    object.id =
        TRY(parse_tag_target(TRY(run.reader.read_any(object.id)).bytes.view(), run.reader.hash()));
  }
  if (type == ObjectType::kCommit) {
    if (walk.is_search() && !run.flags.has("--first-parent") &&
        TRY(run.load(object.id))->parents().size() > 1)
      return wrong_usage("-S and -G are not implemented for a merge");
    Walk one = walk;
    one.tips = {{TRY(find_commit(run, object.id.hex()))}};
    return shown.insert(object.id).second ? output.print(std::move(one)) : Answer<>();
  }
  const Place place = TRY(object.locate(run));
  if (type == ObjectType::kBlob || run.line.json) {
    TRY(print_file(run, place));
    return {};
  }
  output.commits().print_heading(concat("tree ", name));
  run.console.print("\n");
  TRY(visit_folder(run, object.id, place.folder(),
                   [&run](const std::string& path, const Entry& entry) {
                     run.console.print(concat(base_name(path), entry.is_folder() ? "/\n" : "\n"));
                     return Status();
                   }));
  return {};
}

Answer<ExitStatus> run_show(Invocation& run) {
  if (const std::optional<Place> file = TRY(find_own_file(run))) return print_file(run, *file);
  const Operands operands = TRY(Operands::of(run, run.line.words));
  const bool has_files = std::ranges::any_of(
      operands.revisions, [](std::string_view word) { return path_colon_in(word) != kNotFound; });
  for (const std::string_view flag :
       {"--all", "--branches", "--tags", "--remotes", "--not", "--follow", "--walk-reflogs",
        "--topo-order", "--date-order"}) {
    if (run.flags.has(flag)) return wrong_usage(flag, " is not implemented for show; log has it");
  }
  if (!has_files && run.flags.has("-L"))
    return wrong_usage("-L is not implemented for a commit; log has it");
  const bool walks = !run.flags.last_of({"--max-count", "--no-walk"}).empty() ||
                     std::ranges::any_of(operands.revisions, is_range);
  if (walks) return print_log(run, true);

  Annotations annotations(run);
  Walk walk = TRY(Walk::without_tips(run, annotations));
  walk.paths = operands.paths;
  walk.lists_only_tips = true;
  LogOutput output(run, annotations, TRY(LogOutput::Options::of(run, true)));
  HashSet<ObjectId> shown;
  for (const std::string& name :
       operands.revisions.empty() ? std::vector{TRY(run.pin()).hex()} : operands.revisions)
    TRY(show_object(run, output, walk, name, shown));
  return output.status();
}

}  // namespace

Command show_command() {
  Command command{"show",
                  "[REV | REV:PATH]... [-- PATH...]",
                  "Show commits, tags, folders or files",
                  log_groups(),
                  run_show,
                  nullptr,
                  true};
  command.groups.push_back({.flags = kShowFileFlags, .is_fossicks = true});
  return command;
}

}  // namespace fossick
