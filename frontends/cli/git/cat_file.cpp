#include "base/digest.hpp"
#include "base/line_reader.hpp"
#include "diffcore/patch.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/typed/typed_objects.hpp"

namespace fossick {
namespace {

constexpr auto kCatFileFlags = std::to_array<Flag>({
    {"-p", "", "Print an object's content"},
    {"-t", "", "Print its type"},
    {"-s", "", "Print its size"},
    {"-e", "", "Exit with 1 unless it exists"},
    {"--batch-check", "", "Print the id, type and size of each that standard input names"},
    {"--batch", "", "The same, and its content"},
});

Answer<std::string> content_of(Invocation& run, const TypedObject& object, ObjectType type,
                               bool is_for_people) {
  if (type == ObjectType::kCommit || type == ObjectType::kTag) return TRY(run.stored(object.id));
  const Place place = TRY(object.locate(run));
  std::string content;
  if (type == ObjectType::kBlob) {
    TRY(read_file(run, place, [&content](std::string_view piece) { content += piece; }));
    return content;
  }
  TRY(visit_folder(
      run, object.id, place.folder(), [&](const std::string& path, const Entry& entry) {
        const ObjectId id = entry.id.empty()
                                ? ObjectId::from_hex(run.zero_id(), run.reader.hash()).value()
                                : entry.id;
        if (is_for_people)
          append(content, mode_and_type_of(entry), ' ', id.hex(), '\t', run.quote(base_name(path)),
                 '\n');
        else
          append(content, trim_start(mode_text(entry.mode), "0"), ' ', base_name(path), '\0',
                 id.raw());
        return Status();
      }));
  return content;
}

Result<uint64_t> size_of(Invocation& run, const ObjectId& id, ObjectType type) {
  if (id == empty_tree_id(run.reader.hash())) return 0;
  return type == ObjectType::kBlob ? run.reader.blob_size(id)
                                   : TRY(run.reader.read_any(id)).bytes.size();
}

Answer<std::string> batch_entry(Invocation& run, std::string_view name) {
  const TypedObject object = TRY(TypedObject::find(run, name));
  const ObjectType type = TRY(object.type(run));
  const std::string start = concat(object.id.hex(), ' ', type_name(type), ' ');
  if (!run.flags.has("--batch")) return concat(start, TRY(size_of(run, object.id, type)));
  const std::string content = TRY(content_of(run, object, type, false));
  return concat(start, content.size(), '\n', content);
}

Answer<ExitStatus> run_batch(Invocation& run) {
  if (!run.line.words.empty()) return wrong_usage("--batch takes no object");
  LineReader lines(kStandardInput, 64 * kKiB);
  while (std::optional<Result<std::string>> line = lines.next()) {
    const std::string name(trim_end(TRY(std::move(*line)), "\r"));
    const Answer<std::string> entry = batch_entry(run, name);
    if (!entry.ok() && entry.error().code->category == codes::kDefect) return entry.error();
    if (!entry.ok() && entry.error().code == &codes::kPathRefused)
      run.console.fail(run.served(entry.error().message));
    run.print_record(entry.ok() ? *entry : run.served(name) + " missing");
    run.console.flush();
  }
  return ExitStatus::kServed;
}

Answer<ExitStatus> run_cat_file(Invocation& run) {
  const std::string_view action =
      run.flags.last_of({"-p", "-t", "-s", "-e", "--batch", "--batch-check"});
  if (action.starts_with("--batch")) return run_batch(run);
  const std::vector<std::string>& words = run.line.words;
  const std::optional<ObjectType> wanted =
      action.empty() && words.size() == 2 ? parse_type_name(words.front()) : std::nullopt;
  if (!wanted && (action.empty() || words.size() != 1))
    return wrong_usage("cat-file takes -p, -t, -s, -e or a type, and one object");
  TypedObject object = TRY(TypedObject::find(run, words.back()));
  if (wanted) object = TRY(object.peeled_to(run, *wanted));
  const Result<ObjectType> type = object.type(run);
  if (action == "-e" && (type.ok() || type.error().kind() == ErrorKind::kMissing))
    return status_of_answer(type.ok());
  if (!type.ok()) return type.error();
  if (action == "-t")
    run.print_record(type_name(*type));
  else if (action == "-s")
    run.print_record(concat(TRY(size_of(run, object.id, *type))));
  else
    run.console.print(TRY(content_of(run, object, *type, action == "-p")));
  return ExitStatus::kServed;
}

}  // namespace

Command cat_file_command() {
  return {.name = "cat-file",
          .usage = "[TYPE] OBJECT",
          .help = "Print an object, its type or its size",
          .groups = {{.flags = kCatFileFlags}},
          .run = run_cat_file,
          .exclusive_flags = " -p -t -s -e --batch --batch-check "};
}

}  // namespace fossick
