#include "frontends/cli/invocation.hpp"

#include "api/tools/history/commits.hpp"
#include "frontends/cli/paging.hpp"

namespace fossick {

Invocation::Invocation(const CommandLine& typed, Console& output, Session& opened,
                       const Config& settings)
    : line(typed), console(output), session(opened), config(settings) {
  const Layout& layout = repository.layout();
  if (Result<std::string> real = real_path(session.options().repository); real.ok())
    here = real.take();
  if (layout.work_tree && here != *layout.work_tree && is_within(here, *layout.work_tree))
    prefix = concat(trim_start(std::string_view(here).substr(layout.work_tree->size()), "/"), '/');
  const std::string_view length = config.text("core.abbrev");
  const bool is_off = length == "no" || length == "false" || length == "off";
  usual_length_ = is_off ? hex_size(reader.hash()) : typed_id_length(parse_number<int64_t>(length));
}

Answer<ObjectId> Invocation::pin() {
  if (!call.commits->scope()->is_unborn()) return call.commits->scope()->pin();
  return as_usage(call.revisions().parser().find_commit("HEAD"));
}

Result<std::string> Invocation::stored(const ObjectId& id) {
  const Object object = TRY(reader.read_any(id));
  CHECK(object.type == ObjectType::kCommit || object.type == ObjectType::kTag);
  return *stored_form(object.bytes.view(), screen);
}

std::string_view Invocation::shorten(std::string_view hex, size_t length) {
  return abbreviator_.shorten(hex, length > 0 ? length : usual_length_);
}

void Invocation::print_record(std::string_view text) {
  console.print(text);
  console.print({&record_end_, 1});
  console.end_page();
}

Answer<> Invocation::ask(std::string_view tool, const Json& arguments,
                         FunctionRef<Answer<bool>(const Reply&)> on_page) {
  const Result<const Tool*> found = session.find_tool(concat(session.options().tool_prefix, tool));
  if (!found.ok()) return wrong_usage(found.error().message());
  const bool is_about_work = tool == StatusRequest::kTool ||
                             is_uncommitted(arguments["head"].text()) ||
                             is_uncommitted(arguments["revision"].text());
  if (!session.scope() && !is_about_work) TRY(pin());
  Answer<bool> goes_on = true;
  const Pager pager{
      .session = session, .console = console, .prints_json = line.json, .caller = Caller::kHost};
  const ExitStatus status = pager.run(**found, arguments, [&](const Reply& reply) {
    for (const std::string& label : reply.citation.labels) {
      // git says nothing of what a clone lacks.
      const bool is_about_clone = label == "history-shallow" || label == "history-partial-clone";
      if (!line.json && !(line.is_git && is_about_clone)) notes.add_label(label);
    }
    if (line.json) console.print_json(reply.text);
    goes_on = line.json ? Answer<bool>(tool != StatsRequest::kTool) : on_page(reply);
    return goes_on.ok() && *goes_on;
  });
  if (!goes_on.ok()) return goes_on.error();
  if (status != ExitStatus::kServed) return Failure(kReported, "");
  return {};
}

Answer<> Invocation::need_live() const {
  if (screen.grants().live) return {};
  return wrong_usage("this needs a live reader, and this one is pinned");
}

Answer<> Invocation::need_work_tree() const {
  if (!screen.grants().work_tree) return wrong_usage("this needs the host's option workTree");
  if (repository.layout().work_tree) return {};
  return Failure(codes::kRevisionInvalid, "this operation must be run in a work tree").advise("");
}

size_t typed_id_length(std::optional<int64_t> typed) {
  constexpr int64_t kShortest = 4;
  return typed ? static_cast<size_t>(std::max(*typed, kShortest)) : 0;
}

}  // namespace fossick
