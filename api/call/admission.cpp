#include "api/call/admission.hpp"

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
  if (path.ends_with('/') || !call.screen.excludes(folder)) return {};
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

Answer<> resolve_revisions(Call& call, Arguments& arguments) {
  for (const BoundArgument& argument : arguments.all()) {
    if (argument.kind != Kind::kRevision || argument.texts().empty()) continue;
    const std::string& revision = argument.texts().front();
    if (argument.may_be_empty_tree && revision == empty_tree_id(call.reader.hash()).hex()) continue;
    argument.assign(TRY(call.revisions().resolve(revision, call.limits)).hex());
  }
  return {};
}

}  // namespace

Answer<Cursor> admit_call(Call& call, const Tool& tool, std::unique_ptr<Arguments> arguments,
                          uint64_t call_number, Cursors& cursors) {
  TRY(tool.check(call, *arguments));
  TRY(check_bounds(*arguments, call_number, call.limits));
  if (!arguments->sent_cursor().empty()) return cursors.resume(tool, *arguments, call.limits);

  arguments->fill_defaults(call.screen.grants());
  TRY(check_paths(call, *arguments));
  TRY(resolve_revisions(call, *arguments));
  TRY(tool.complete(call, *arguments));
  return cursors.start(tool, std::move(arguments), call.commits->scope());
}

}  // namespace fossick
