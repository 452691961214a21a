#include "frontends/cli/typed/typed_objects.hpp"

#include "base/digest.hpp"
#include "diffcore/patch.hpp"
#include "diffcore/tree_diff.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"
#include "worktree/staged_files.hpp"

namespace fossick {
namespace {

Answer<TypedObject> find_staged(Invocation& run, const std::string& path, int64_t stage) {
  TRY(run.need_work_tree());
  const auto files = TRY(StagedFiles::read(run.repository, run.reader));
  for (const StagedEntry& entry : files->entries()) {
    if (entry.path == path && std::cmp_equal(entry.stage, stage))
      return TypedObject{entry.entry().id, Place{std::string(kStagedRevision), path, stage}};
  }
  return Failure(codes::kPathMissing, "the path ", run.screen.quote(path), " is not staged",
                 stage > 0 ? " so" : "");
}

// Looks among what `commit` changes from `older`, which may be empty.
Result<std::optional<Place>> find_among_changes(Invocation& run, const ObjectId& id,
                                                const Commit& commit, const ObjectId& older,
                                                bool is_tree) {
  std::optional<Place> place;
  if (commit.tree() == id) return Place{commit.id().hex()};
  std::string last_folder;
  TRY(visit_changes(run.reader, {older, commit.tree()}, PathSet(), SIZE_MAX,
                    [&](std::string_view path, const Entry&, const Entry& entry) {
                      if (run.screen.hides_content(path) || run.screen.holds_secret(path))
                        return true;
                      if (entry.id == id) place = Place{commit.id().hex(), std::string(path)};
                      for (std::string_view folder = folder_part(path);
                           is_tree && !place && !last_folder.starts_with(folder);
                           folder = folder_part(trim_end(folder, "/"))) {
                        const Result<Entry> found =
                            read_path(run.reader, commit.tree(), trim_end(folder, "/"));
                        if (found.ok() && found->id == id)
                          place = Place{commit.id().hex(), std::string(trim_end(folder, "/"))};
                      }
                      last_folder = folder_part(path);
                      return !place;
                    }));
  return place;
}

Result<std::optional<Place>> find_in_history(Invocation& run, const ObjectId& id, bool is_tree) {
  CommitWalk walk({.table = run.call.commits->table()});
  const std::vector<const Commit*>& tips = *TRY(run.call.commits->tips(run.reader));
  if (auto place = TRY(find_among_changes(run, id, *tips.front(), {}, is_tree))) return place;
  for (const Commit* tip : tips) walk.include(*tip);
  for (size_t next = 0;; ++next) {
    TRY(walk.list(run.reader, next + 1));
    if (next == walk.listed().size()) return std::nullopt;
    const Commit& commit = *walk.listed()[next];
    const ObjectId older = commit.parents().empty() ? ObjectId() : commit.parents().front()->tree();
    if (auto place = TRY(find_among_changes(run, id, commit, older, is_tree))) return place;
  }
}

}  // namespace

Answer<TypedObject> TypedObject::find(Invocation& run, std::string_view name) {
  const size_t colon = path_colon_in(name);
  if (name.empty() || (colon == kNotFound && !name.ends_with("^{tree}")))
    return TypedObject{TRY(find_object(run, name.empty() ? "^" : name))};
  std::string_view revision = name.substr(0, colon);
  std::string_view typed = colon == kNotFound ? "" : name.substr(colon + 1);
  int64_t stage = 0;
  if (colon == 0 && typed.size() > 2 && typed[1] == ':' && typed[0] >= '0' && typed[0] <= '3')
    stage = take_until(typed, ':').front() - '0';

  const bool is_relative = typed.starts_with("./") || typed.starts_with("../");
  const std::string path(trim_end(TRY(path_from_root(run, std::string(typed), !is_relative)), "/"));
  if (!path.empty()) TRY(run.screen.admit(path, false));
  if (colon == 0) return find_staged(run, path, stage);

  skip_suffix(revision, "^{tree}");
  const TypedObject start =
      TRY(TypedObject{TRY(find_object(run, revision))}.peeled_to(run, ObjectType::kTree));
  Place place = TRY(start.locate(run));
  const Entry entry = TRY(read_path(run.reader, start.id, path));
  append(place.path, place.path.empty() || path.empty() ? "" : "/", path);
  if (!place.path.empty())
    TRY(run.screen.admit(place.path + (entry.is_folder() ? "/" : ""), entry.is_folder()));
  if (!entry.exists())
    return Failure(codes::kPathMissing, "the path ", run.screen.quote(path),
                   " does not exist at commit ", place.revision);
  return TypedObject{entry.id, std::move(place)};
}

Result<ObjectType> TypedObject::type(Invocation& run) const {
  if (id == empty_tree_id(run.reader.hash())) return ObjectType::kTree;
  const Result<Object> object = run.reader.read_any(id);
  if (!object.ok() && object.error().kind() == ErrorKind::kObjectTooLarge) return ObjectType::kBlob;
  return TRY(object).type;
}

Answer<TypedObject> TypedObject::peeled_to(Invocation& run, ObjectType wanted) const {
  if (TRY(type(run)) == wanted) return *this;
  RevisionParser parser = run.call.revisions().parser();
  const Result<ObjectId> peeled = parser.peel(id, wanted);
  if (!peeled.ok())
    return run.call.revisions().explain(peeled.error().at("object ", id.hex()), id.hex());
  const ObjectId commit =
      wanted == ObjectType::kTree ? TRY(peel_to_commit(run.reader, id)) : ObjectId();
  if (commit.empty()) return TypedObject{*peeled};
  TRY(run.session.pin_if_unborn(commit));
  return TypedObject{*peeled, Place{commit.hex()}};
}

Answer<Place> TypedObject::locate(Invocation& run) const {
  if (place) return *place;
  if (id == empty_tree_id(run.reader.hash())) return Place();
  const bool is_tree = TRY(type(run)) == ObjectType::kTree;
  if (run.reads_work && !is_tree) {
    for (const auto files = TRY(StagedFiles::read(run.repository, run.reader));
         const StagedEntry& entry : files->entries()) {
      if (entry.entry().id == id && !run.screen.hides_content(entry.path) &&
          !run.screen.holds_secret(entry.path))
        return Place{std::string(kStagedRevision), std::string(entry.path), entry.stage};
    }
  }
  if (!run.call.commits->scope()->is_unborn()) {
    if (auto found = TRY(find_in_history(run, id, is_tree))) return std::move(*found);
  }
  return Failure(codes::kPathRefused, "no served path has the object ", id.hex())
      .advise("Name it as REV:PATH.");
}

Answer<> read_file(Invocation& run, const Place& place, FunctionRef<void(std::string_view)> visit,
                   Json arguments) {
  arguments.add("path", place.path).add("revision", place.revision);
  if (place.stage > 0) arguments.add("stage", place.stage);
  if (!run.line.json) arguments.add("lossy", true);
  return run.ask<ShowRequest>(arguments, [&](const ShowPage& page) {
    run.notes.add_if_lossy(page.lossy);
    visit(page.text);
    return true;
  });
}

Status visit_folder(Invocation& run, const ObjectId& tree, const std::string& folder,
                    FunctionRef<Status(const std::string& path, const Entry&)> visit) {
  if (tree == empty_tree_id(run.reader.hash())) return {};
  const SharedBytes bytes = TRY(run.reader.read(tree, ObjectType::kTree));
  for (std::string_view rest = bytes.view(); !rest.empty();) {
    const TreeEntry stored = TRY(take_tree_entry(rest, run.reader.hash()));
    Entry entry = stored.entry();
    const std::string path = concat(folder, stored.name);
    if (!is_listed(run, entry.is_folder() ? path + '/' : path)) continue;
    if (!entry.is_folder() && run.screen.hides_content(path)) entry.id = {};
    TRY(visit(path, entry));
  }
  return {};
}

std::string mode_and_type_of(const Entry& entry) {
  return concat(mode_text(entry.mode),
                entry.is_blob() ? " blob" : (entry.is_folder() ? " tree" : " commit"));
}

bool is_listed(Invocation& run, std::string_view path) {
  const bool is_served = !run.screen.excludes(path) && !run.screen.holds_secret(path) &&
                         !run.screen.holds_masked_root(path);
  if (!is_served) run.notes.add_label("history-paths-excluded");
  return is_served;
}

}  // namespace fossick
