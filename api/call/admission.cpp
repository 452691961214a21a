#include "api/call/admission.hpp"

#include "api/call/uncommitted.hpp"
#include "base/digest.hpp"

namespace fossick {
namespace {

using Kind = ArgumentKind;

Answer<> check_bounds(const Arguments& arguments, uint64_t call_number, const Limits& limits) {
  if (call_number > limits.max_tool_calls) {
    return Failure(codes::kToolCallsBound, "this is call ", call_number, ", and the bound is ",
                   limits.max_tool_calls);
  }
  for (const BoundArgument& argument : arguments.all()) {
    const std::span<const std::string> texts = argument.texts();
    if (argument.kind == Kind::kNeedle && !texts.empty() &&
        texts[0].size() > limits.search_needle_max_bytes) {
      return Failure(codes::kNeedleBound, "the ", argument.name, " has ", texts[0].size(),
                     " bytes, and the bound is ", limits.search_needle_max_bytes);
    }
    if (argument.kind == Kind::kPaths && texts.size() > limits.paths_max_per_call) {
      return Failure(codes::kPathsBound, "the call names ", texts.size(),
                     " paths, and the bound is ", limits.paths_max_per_call);
    }
  }
  return {};
}

// A screened folder's name may also be a file's, as `build` is. It is admitted if the pin has that
// file. Otherwise a credential folder is refused, and a generated one if the pin has it.
Answer<> check_folder(Call& call, const std::string& path) {
  const std::string folder = path + '/';
  if (path.ends_with('/') || !call.screen.excludes(folder) || call.commits->scope()->is_unborn())
    return {};
  const Commit& pin = *TRY(call.commits->table()->load(call.reader, call.commits->scope()->pin()));
  const Entry entry = TRY(read_path(call.reader, pin.tree(), path));
  if (entry.is_folder() || (!entry.exists() && call.screen.is_credential(folder))) {
    return call.screen.admit(folder, true);
  }
  return {};
}

// A wildcard is admitted by its fixed folder, so that no refusal depends on what it might match.
Answer<> check_pathspec(Call& call, const std::string& text) {
  const Result<Pathspec> spec = Pathspec::parse(text);
  if (!spec.ok())
    return Failure(codes::kPathRefused, "the path ", call.screen.quote(text), ' ',
                   spec.error().message());
  if (call.screen.holds_secret(text)) return call.screen.admit(text, true);
  const std::string fixed(spec->fixed_part());
  if (fixed.empty() || (spec->excludes() && !call.screen.is_credential(fixed))) return {};
  TRY(call.screen.admit(fixed, true));
  return check_folder(call, fixed);
}

Answer<> check_paths(Call& call, const Arguments& arguments) {
  const BoundArgument* glob = arguments.find("glob");
  for (const BoundArgument& argument : arguments.all()) {
    const Kind kind = argument.kind;
    if (kind != Kind::kFile && kind != Kind::kPath && kind != Kind::kPaths) continue;
    for (const std::string& path : argument.texts()) {
      if (kind != Kind::kFile && glob != nullptr && glob->is_set()) {
        TRY(check_pathspec(call, path));
        continue;
      }
      TRY(call.screen.admit(path, kind != Kind::kFile));
      if (kind != Kind::kFile) TRY(check_folder(call, path));
    }
  }
  return {};
}

Answer<std::string> resolve_revision(Call& call, const Argument& argument,
                                     const std::string& name) {
  const bool means_work =
      argument.uncommitted != Argument::Uncommitted::kNo && is_uncommitted(name);
  if ((means_work && call.screen.grants().work_tree) ||
      (argument.may_be_empty_tree && name == empty_tree_id(call.reader.hash()).hex()))
    return name;
  if (call.is_for_host && !call.screen.grants().sealed &&
      ObjectId::from_hex(name, call.reader.hash()))
    return name;
  const Answer<ObjectId> id = call.revisions().resolve(name, call.limits);
  if (id.ok()) return id->hex();
  if (!means_work || id.error().is_interruption()) return id.error();
  return Failure(codes::kRevisionInvalid, "the revision ", name,
                 " needs the host's option workTree");
}

Answer<> resolve_revisions(Call& call, Arguments& arguments) {
  for (const BoundArgument& argument : arguments.all()) {
    if (argument.kind != Kind::kRevision || argument.texts().empty()) continue;
    Json::Array ids;
    for (const std::string& name : argument.texts())
      ids.emplace_back(TRY(resolve_revision(call, argument, name)));
    argument.assign(argument.is_list() ? Json(ids) : ids.front());
  }
  return {};
}

void use_snapshot(Call& call, std::shared_ptr<const Snapshot> snapshot) {
  call.reader.use_overlay(snapshot);
  call.budget.label(label_if(snapshot != nullptr, kUncommitted));
  if (snapshot && call.attributes) call.attributes = {snapshot, &snapshot->attributes()};
  call.snapshot = std::move(snapshot);
}

Answer<Cursor> resume(Call& call, Cursor cursor, FunctionRef<std::string()> verified_files) {
  const ResolvedRequest& request = *cursor.resolved;
  if (request.work_fingerprint.empty()) return cursor;
  use_snapshot(call, request.snapshot ? request.snapshot
                                      : TRY(take_snapshot(call, *request.arguments, *request.scope,
                                                          verified_files)));
  if (request.snapshot || call.snapshot->fingerprint() == request.work_fingerprint) return cursor;
  return Failure(codes::kWorkTreeChanged, "the files have changed since the cursor was issued");
}

}  // namespace

Answer<Cursor> admit_call(Call& call, const Tool& tool, std::unique_ptr<Arguments> arguments,
                          uint64_t call_number, Cursors& cursors,
                          FunctionRef<std::string()> verified_files) {
  TRY(tool.check(call, *arguments));
  TRY(check_bounds(*arguments, call_number, call.limits));
  if (!arguments->sent_cursor().empty())
    return resume(call, TRY(cursors.resume(tool, *arguments, call.limits)), verified_files);

  arguments->fill_defaults(call.screen.grants());
  TRY(check_paths(call, *arguments));
  TRY(resolve_revisions(call, *arguments));
  use_snapshot(call, TRY(take_snapshot(call, *arguments, *call.commits->scope(), verified_files)));
  TRY(tool.complete(call, *arguments));
  return cursors.start(tool, std::move(arguments), call);
}

}  // namespace fossick
