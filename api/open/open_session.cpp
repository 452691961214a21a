#include "api/open/open_session.hpp"

#if FOSSICK_EVIDENCE
#include "api/tools/sources/bound_evidence.hpp"
#endif
#if FOSSICK_JOURNAL
#include "api/tools/recall/history_ranker.hpp"
#endif

namespace fossick {
namespace {

#if FOSSICK_EVIDENCE

Tools source_tools() { return {&kListSourcesTool, &kReadSourceTool, &kCiteSourceTool}; }

Answer<std::unique_ptr<Evidence>> make_evidence(Session& session) {
  return std::make_unique<BoundEvidence>(session, TRY(Binding::of(session)));
}

#else

Tools source_tools() { return {}; }

Answer<std::unique_ptr<Evidence>> make_evidence(Session& /*session*/) {
  return Failure(codes::kHostFailed, "this build cannot bind sources")
      .advise("Build Fossick with FOSSICK_EVIDENCE.");
}

#endif

#if FOSSICK_JOURNAL

Tools recall_tools() { return {&kReadHistoryTool}; }

Result<std::unique_ptr<Recall>> make_recall(const Options& options, const FrontEnd& front_end) {
  return TRY(HistoryRanker::open(options, front_end.environment));
}

#else

Tools recall_tools() { return {}; }

Result<std::unique_ptr<Recall>> make_recall(const Options& /*options*/,
                                            const FrontEnd& /*front_end*/) {
  return nullptr;
}

#endif

}  // namespace

Tools all_tools() {
  Tools tools = history_tools();
  for (const Tools& more : {source_tools(), recall_tools()}) {
    tools.insert(tools.end(), more.begin(), more.end());
  }
  return tools;
}

Result<std::unique_ptr<Session>> open_session(Options options, const FrontEnd& front_end) {
  Tools tools = TRY(granted_tools(all_tools(), options.tools));
  if (!names_sources(options)) {
    for (const Tool* tool : source_tools()) std::erase(tools, tool);
  }
  const bool recalls = std::ranges::find_first_of(tools, recall_tools()) != tools.end();
  std::unique_ptr<Recall> recall = recalls ? TRY(make_recall(options, front_end)) : nullptr;
  auto session = TRY(Session::open(std::move(options), std::move(tools), front_end));
  session->attach(std::move(recall));
  return session;
}

Answer<Evidence*> bind_sources(Session& session) {
  session.attach(TRY(make_evidence(session)));
  return TRY(session.evidence());
}

Answer<> begin_run(Session& session) {
  session.pin_tags();
  if (names_sources(session.options())) TRY(TRY(bind_sources(session))->begin_step());
  return {};
}

}  // namespace fossick
