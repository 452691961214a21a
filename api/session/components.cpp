#include "api/session/components.hpp"

#include "api/session/evidence_json.hpp"

namespace fossick {

Answer<std::string> Evidence::ask(std::string_view request, const Json& arguments) {
  if (request == "binding") return binding();
  if (request == "beginStep") return to_json(TRY(begin_step()));
  if (request == "preload") return to_json(TRY(preload()));
  if (request == "coverage") return to_json(coverage());
  if (request != "checkCitations") {
    return Failure(codes::kArgumentsInvalid,
                   "the request must be binding, beginStep, preload, coverage or checkCitations");
  }
  if (const auto* patch = arguments["patch"].get<std::string>()) {
    return to_json(TRY(check_citations(*patch)));
  }
  return Failure(codes::kArgumentsInvalid, "the argument patch must be a unified diff's text");
}

}  // namespace fossick
