#include "frontends/cli/paging.hpp"

namespace fossick {

ExitStatus Pager::run(const Tool& tool, const Result<Json>& arguments,
                      FunctionRef<bool(const Reply&)> on_page) const {
  session.skip_digests();
  ExitStatus status = ExitStatus::kServed;
  for (Reply reply = session.call(tool, arguments, nullptr, caller);;) {
    if (reply.refusal) status = report(*reply.refusal);
    const bool goes_on = reply.refusal ? passes_refusals : on_page(reply);
    console.end_page();
    if (!goes_on || !reply.continuation()) return status;
    reply = session.call(tool, Json().add("cursor", reply.continuation().value()));
  }
}

// The advice of some refusals is for a model. People get the flag that does the same.
ExitStatus Pager::report(const Refusal& refusal) const {
  if (prints_json) {
    console.print_json(concat(R"({"refusal":)", refusal.json(), '}'));
    return ExitStatus::kRefused;
  }
  std::string advice = refusal.remediation;
  if (refusal.skip_cursor) {
    advice = "It is passed over, so the answer is incomplete.";
  } else if (refusal.code == codes::kPathRefused.name &&
             refusal.message.ends_with("is generated.")) {
    advice = "--keep-generated serves such paths.";
  } else if (refusal.code == codes::kTimeout.name) {
    advice = "--limit timeoutMs=N allows longer.";
  } else if (refusal.code == codes::kLineRangeInvalid.name &&
             !refusal.message.contains("function")) {
    advice = "In -L START,END, lines count from 1, and END may be left out.";
  }
  console.fail(concat(refusal.code, ": ", refusal.message, ' ', advice));
  return ExitStatus::kRefused;
}

}  // namespace fossick
