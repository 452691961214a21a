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

Answer<std::unique_ptr<Evidence>> make_evidence(Session& session) {
  return std::make_unique<BoundEvidence>(session, TRY(Binding::of(session)));
}

#else

Answer<std::unique_ptr<Evidence>> make_evidence(Session& /*session*/) {
  return Failure(codes::kHostFailed, "this build cannot bind sources")
      .advise("Build Fossick with FOSSICK_EVIDENCE.");
}

#endif

#if FOSSICK_JOURNAL

Result<std::unique_ptr<Recall>> make_recall(const Options& options, const FrontEnd& front_end) {
  return TRY(HistoryRanker::open(options, front_end.environment));
}

#else

Result<std::unique_ptr<Recall>> make_recall(const Options& /*options*/,
                                            const FrontEnd& /*front_end*/) {
  return nullptr;
}

#endif

}  // namespace

Result<std::unique_ptr<Session>> open_session(Options options, const FrontEnd& front_end) {
  Tools tools = TRY(granted_tools(options.tools));
  if (!names_sources(options))
    std::erase_if(tools, [](const Tool* tool) { return tool->group == ToolGroup::kSources; });
  const bool recalls = std::ranges::contains(tools, ToolGroup::kRecall, &Tool::group);
  std::unique_ptr<Recall> recall = recalls ? TRY(make_recall(options, front_end)) : nullptr;
  auto session = TRY(Session::open(std::move(options), std::move(tools), front_end));
  if (recall) session->attach(std::move(recall));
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
