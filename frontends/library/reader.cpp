#include "fossick/reader.hpp"

#include "api/open/open_session.hpp"
#include "api/session/settings.hpp"
#include "api/session/version.hpp"
#include "frontends/library/process_session.hpp"

namespace fossick {
namespace {

template <class T>
T or_throw(Result<T> result) {
  if (!result.ok()) throw UsageError(result.error().message());
  return result.take();
}

template <class T>
T or_throw(Session& session, Answer<T> answer) {
  if (!answer.ok()) throw EvidenceError(session.refuse(answer.error()).refusal.value());
  return answer.take();
}

std::unique_ptr<Session> open_and_begin(Options options) {
  const FrontEnd front_end{.waits_for_first_commit =
                               Grants::of(options).follow && !names_sources(options)};
  std::unique_ptr<Session> session = or_throw(open_session(std::move(options), front_end));
  or_throw(*session, begin_run(*session));
  return session;
}

Evidence& evidence_of(const Session& session) { return *or_throw(session.evidence()); }

// Models send no text at all for a call without arguments.
Result<Json> parse_arguments(std::string_view json) {
  return trim(json).empty() ? Json() : Json::parse(json);
}

}  // namespace

Reader::Reader(Options options)
    : session_(std::make_unique<ProcessSession>(std::move(options), open_and_begin)) {}

Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

std::string Reader::tools_json() const { return session_->get().tool_definitions().dump(); }

Reply Reader::call(std::string_view tool, std::string_view arguments_json,
                   const Cancellation* cancellation) {
  return session_->get().call(*or_throw(session_->get().find_tool(tool)),
                              parse_arguments(arguments_json), cancellation);
}

Reply Reader::call_typed(std::string_view tool, const std::any& request,
                         const Cancellation* cancellation) {
  Session& session = session_->get();
  const Tool& found = *or_throw(session.find_tool(concat(session.options().tool_prefix, tool)));
  return session.call(found, write_arguments(*found.arguments(request)), cancellation,
                      Caller::kHost);
}

std::string Reader::binding_json() const { return evidence_of(session_->get()).binding(); }

Coverage Reader::begin_step() {
  return or_throw(session_->get(), evidence_of(session_->get()).begin_step());
}

Preload Reader::preload() {
  return or_throw(session_->get(), evidence_of(session_->get()).preload());
}

Coverage Reader::coverage() const { return evidence_of(session_->get()).coverage(); }

CitationCheck Reader::check_citations(std::string_view patch) {
  return or_throw(session_->get(), evidence_of(session_->get()).check_citations(patch));
}

std::string Reader::ask_evidence(std::string_view request, std::string_view arguments_json) {
  return or_throw(
      session_->get(),
      evidence_of(session_->get()).ask(request, or_throw(parse_arguments(arguments_json))));
}

Options options_from_json(std::string_view json) {
  Options options;
  or_throw(apply_options(options, or_throw(Json::parse(json))));
  return options;
}

const char* version() noexcept { return kVersion; }

}  // namespace fossick
