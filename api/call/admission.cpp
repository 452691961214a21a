#include "api/call/admission.hpp"

#include "base/digest.hpp"

namespace fossick {
namespace {

using Kind = Argument::Kind;

Answer<> check_lines(const Request& request) {
  const std::optional<int64_t> start = request.number("startLine");
  const std::optional<int64_t> end = request.number("endLine");
  if (const int64_t lowest = std::min(start.value_or(1), end.value_or(1)); lowest < 1) {
    return Failure(codes::kLineRangeInvalid, "the line number ", lowest, " is below 1");
  }
  if (start && end && *start > *end) {
    return Failure(codes::kLineRangeInvalid, "the startLine ", *start, " is after the endLine ",
                   *end);
  }
  return {};
}

Answer<> check_bounds(const Request& request, uint64_t call_number, const Limits& limits) {
  if (call_number > limits.max_tool_calls) {
    return Failure(codes::kToolCallsBound, "this is call ", call_number, ", and the bound is ",
                   limits.max_tool_calls);
  }
  for (const Argument& argument : request.arguments()) {
    const size_t bytes = request[argument].text().size();
    if (argument.kind == Kind::kNeedle && bytes > limits.search_needle_max_bytes) {
      return Failure(codes::kNeedleBound, "the ", argument.name, " has ", bytes,
                     " bytes, and the bound is ", limits.search_needle_max_bytes);
    }
    const auto* list = request[argument].get<Json::Array>();
    if (argument.kind == Kind::kPaths && list != nullptr &&
        list->size() > limits.paths_max_per_call) {
      return Failure(codes::kPathsBound, "the call names ", list->size(),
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

Answer<> check_paths(Call& call, const Request& request) {
  for (const Argument& argument : request.arguments()) {
    const Kind kind = argument.kind;
    if (kind != Kind::kFile && kind != Kind::kPath && kind != Kind::kPaths) continue;
    for (const std::string& path : request.texts(argument.name)) {
      TRY(call.screen.admit(path, kind != Kind::kFile));
      if (kind != Kind::kFile) TRY(check_folder(call, path));
    }
  }
  return {};
}

Answer<> resolve_revisions(Call& call, Request& request) {
  for (const Argument& argument : request.arguments()) {
    Json& value = request[argument];
    if (argument.kind != Kind::kRevision || value.is_null()) continue;
    if (argument.may_be_empty_tree && value.text() == empty_tree_id(call.reader.hash()).hex())
      continue;
    value = TRY(call.commits->resolve(call.reader, value.text(), call.limits, call.screen)).hex();
  }
  return {};
}

}  // namespace

Answer<Cursor> admit_call(Call& call, const Tool& tool, Request request, uint64_t call_number,
                          Cursors& cursors) {
  TRY(check_lines(request));
  if (tool.check != nullptr) TRY(tool.check(call, request));
  TRY(check_bounds(request, call_number, call.limits));
  if (request.has("cursor")) return cursors.resume(tool, request, call.limits);

  request.fill_defaults();
  TRY(check_paths(call, request));
  TRY(resolve_revisions(call, request));
  if (tool.complete != nullptr) TRY(tool.complete(call, request));
  return cursors.start(tool, std::move(request), call.commits->scope());
}

}  // namespace fossick
