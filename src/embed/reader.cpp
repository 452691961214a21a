#include "fossick/reader.hpp"

#include "api/session.hpp"
#include "api/settings.hpp"
#include "api/tools/tools.hpp"
#include "api/version.hpp"
#include "embed/request_json.hpp"

namespace fossick {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result.ok()) throw UsageError(result.error().message());
  return result.take();
}

std::unique_ptr<Session> open_with_tags(Options&& options) {
  std::unique_ptr<Session> session = or_throw(Session::open(std::move(options)));
  session->pin_tags();
  return session;
}

Reply call_typed(Session& session, const Tool& tool, Json arguments,
                 const Cancellation* cancellation) {
  return session.call(*or_throw(session.find_tool(session.name_of(tool))), std::move(arguments),
                      cancellation);
}

}  // namespace

Reader::Reader(Options options) : session_(open_with_tags(std::move(options))) {}

Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

std::string Reader::tools_json() const { return session_->tool_definitions().dump(); }

// Models send no text at all for a call without arguments.
Reply Reader::call(std::string_view tool, std::string_view arguments_json,
                   const Cancellation* cancellation) {
  return session_->call(*or_throw(session_->find_tool(tool)),
                        trim(arguments_json).empty() ? Json() : Json::parse(arguments_json),
                        cancellation);
}

Outcome<ShowPage> Reader::show(const ShowRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kShowTool, arguments_of(request), cancellation)};
}

Outcome<DiffPage> Reader::diff(const DiffRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kDiffTool, arguments_of(request), cancellation)};
}

Outcome<LogPage> Reader::log(const LogRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kLogTool, arguments_of(request), cancellation)};
}

Outcome<SearchPage> Reader::search(const SearchRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kSearchTool, arguments_of(request), cancellation)};
}

Outcome<BlamePage> Reader::blame(const BlameRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kBlameTool, arguments_of(request), cancellation)};
}

Outcome<CommitPage> Reader::commit(const CommitRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kCommitTool, arguments_of(request), cancellation)};
}

Outcome<TagsPage> Reader::tags(const TagsRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kTagsTool, arguments_of(request), cancellation)};
}

Outcome<FilesPage> Reader::files(const FilesRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kFilesTool, arguments_of(request), cancellation)};
}

Outcome<GrepPage> Reader::grep(const GrepRequest& request, const Cancellation* cancellation) {
  return {call_typed(*session_, kGrepTool, arguments_of(request), cancellation)};
}

Options options_from_json(std::string_view json) {
  Options options;
  or_throw(apply_options(options, or_throw(Json::parse(json))));
  return options;
}

const char* version() noexcept { return kVersion; }

}  // namespace fossick
