#include "api/call/uncommitted.hpp"

namespace fossick {
namespace {

using Extent = Snapshot::Extent;

// Only a status has this argument.
constexpr std::string_view kUntrackedArgument = "untracked";

std::optional<Extent> extent_of(const Arguments& arguments) {
  if (arguments.find(kUntrackedArgument) != nullptr) return Extent::kStatus;
  std::optional<Extent> extent;
  for (const BoundArgument& argument : arguments.all()) {
    if (argument.uncommitted == Argument::Uncommitted::kNo || !argument.is_set()) continue;
    if (argument.texts().front() == kStagedRevision) extent = Extent::kStaged;
    if (argument.texts().front() != kWorkTreeRevision) continue;
    const BoundArgument* wider = arguments.find("withUntracked");
    const bool is_tracked = argument.uncommitted == Argument::Uncommitted::kTracked &&
                            (wider == nullptr || !wider->is_set());
    return is_tracked ? Extent::kTracked : Extent::kUntracked;
  }
  return extent;
}

Answer<PathSet> paths_of(const Screen& screen, const Arguments& arguments) {
  std::vector<std::string> paths;
  for (const BoundArgument& argument : arguments.all()) {
    if (argument.kind <= ArgumentKind::kPaths) paths.append_range(argument.texts());
  }
  for (const std::string& path : paths) {
    if (has_git_segment(path))
      return Failure(codes::kPathRefused, "the path ", screen.quote(path),
                     " lies in a git directory");
  }
  if (const BoundArgument* list = arguments.find("ignoreRevisionsFile"))
    paths.append_range(list->texts());
  const BoundArgument* glob = arguments.find("glob");
  return screen.select(paths, glob != nullptr && glob->is_set());
}

// The other parents of a merge that is under way, as far as they are in scope.
Result<std::vector<ObjectId>> merged_commits(Call& call) {
  const Layout& layout = call.repository.layout();
  const FileBytes file = TRY(layout.roots.read_optional(layout.git_dir, "MERGE_HEAD"));
  std::vector<ObjectId> ids;
  for (const std::string_view line : split(file.view(), '\n')) {
    const std::optional<ObjectId> id = ObjectId::from_hex(line, call.reader.hash());
    if (id && TRY(call.commits->is_in_scope(call.reader, *TRY(call.load(line)))))
      ids.push_back(*id);
  }
  return ids;
}

}  // namespace

bool may_read_uncommitted(const Arguments& arguments) {
  return arguments.find(kUntrackedArgument) != nullptr ||
         std::ranges::any_of(arguments.all(), [](const BoundArgument& argument) {
           return argument.uncommitted != Argument::Uncommitted::kNo;
         });
}

Answer<std::shared_ptr<const Snapshot>> take_snapshot(Call& call, const Arguments& arguments,
                                                      const Scope& scope,
                                                      FunctionRef<std::string()> verified_files) {
  const std::optional<Extent> extent = extent_of(arguments);
  if (!extent) return std::shared_ptr<const Snapshot>();
  if (!call.repository.layout().work_tree)
    return Failure(codes::kRevisionInvalid, "a bare repository has no uncommitted work")
        .advise("Ask about a commit.");
  Snapshot::Settings settings{.extent = *extent,
                              .paths = TRY(paths_of(call.screen, arguments)),
                              .head = scope.pin(),
                              .obeys_attributes = call.screen.grants().attributes,
                              .verified_files = verified_files()};
  if (arguments.find("moves") != nullptr) settings.merged = TRY(merged_commits(call));
  if (const BoundArgument* untracked = arguments.find(kUntrackedArgument);
      untracked != nullptr && untracked->texts().front() != "none")
    settings.untracked = {untracked->texts().front() == "all", arguments.find("ignored")->is_set()};
  auto snapshot = Snapshot::take(call.repository, call.reader, std::move(settings));
  if (snapshot.ok()) return snapshot.take();
  Failure failure(snapshot.error());
  if (snapshot.error().kind() == ErrorKind::kInvalid)
    return std::move(failure).advise("Only history can be read in this checkout.");
  return failure;
}

}  // namespace fossick
