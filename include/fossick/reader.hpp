// Fossick's C++ interface.
//
//   fossick::Reader reader({.repository = "."});
//   const auto log = reader.log({.path = "README.md"});
//   if (log) for (const auto& entry : log->commits) use(entry);
#pragma once

#include <any>
#include <atomic>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "fossick/evidence.hpp"
#include "fossick/export.h"
#include "fossick/options.hpp"
#include "fossick/reply.hpp"
#include "fossick/requests.hpp"

namespace fossick {

class ProcessSession;

// The host's own mistake: a wrong option, a repository that cannot be opened, or an unknown tool.
// The message may hold paths of the host, and is not meant for a model.
class FOSSICK_API UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A source could not be bound, or one that is required could not be preloaded.
class FOSSICK_API EvidenceError : public UsageError {
 public:
  explicit EvidenceError(Refusal cause) : UsageError(cause.sentence()), refusal(std::move(cause)) {}

  Refusal refusal;
};

// Set it from any thread to stop the calls that were given it. They are refused as
// `history-cancelled`, and keep the work that they have done.
using Cancellation = std::atomic<bool>;

// A reply whose kind of page is known. It is true if a page was served.
template <class ToolPage>
struct Outcome : Reply {
  explicit operator bool() const { return !refusal; }

  // These throw UsageError after a refusal.
  const ToolPage& operator*() const {
    if (refusal) throw UsageError(text);
    return page_as<ToolPage>();
  }
  const ToolPage* operator->() const { return &**this; }
};

// One open repository, with its caches, cursors and record. It never writes to the repository, and
// never starts a process. Any number of threads may call it at once. In a child of fork() it starts
// afresh at the same commits.
class FOSSICK_API Reader {
 public:
  // Resolves the pin, reads the tags and the shallow cuts, and binds the sources. Throws
  // UsageError.
  explicit Reader(Options options = {});
  Reader(Reader&& other) noexcept;
  Reader& operator=(Reader&& other) noexcept;
  ~Reader();

  // The granted tools as a JSON list, in the form of MCP: `name`, `description` and `inputSchema`.
  std::string tools_json() const;

  // Calls a tool as a model asked for it. Give `Reply::text` back to the model, whatever the
  // outcome. Throws UsageError only if `tool` is not one of tools_json().
  Reply call(std::string_view tool, std::string_view arguments_json,
             const Cancellation* cancellation = nullptr);

  // Calls the tool that a request of fossick/tools/ belongs to. It returns one page; pass that
  // page's `next_cursor` as `cursor` for the next.
  template <class Request>
  Outcome<typename Request::Page> ask(const Request& request,
                                      const Cancellation* cancellation = nullptr) {
    return {call_typed(Request::kTool, request, cancellation)};
  }

  // The same by name, so that a request can be written as a list in braces.
  Outcome<ShowPage> show(const ShowRequest& request, const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<DiffPage> diff(const DiffRequest& request = {},
                         const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<LogPage> log(const LogRequest& request = {}, const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<SearchPage> search(const SearchRequest& request,
                             const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<BlamePage> blame(const BlameRequest& request,
                           const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<CommitPage> commit(const CommitRequest& request = {},
                             const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<BranchesPage> branches(const BranchesRequest& request = {},
                                 const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<StatsPage> stats(const StatsRequest& request = {},
                           const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<StatusPage> status(const StatusRequest& request = {},
                             const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<TagsPage> tags(const TagsRequest& request = {},
                         const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<FilesPage> files(const FilesRequest& request = {},
                           const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<GrepPage> grep(const GrepRequest& request, const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }
  Outcome<HistoryPage> read_history(const ReadHistoryRequest& request = {},
                                    const Cancellation* cancellation = nullptr) {
    return ask(request, cancellation);
  }

  // All below throw UsageError unless sources are bound. docs/evidence.md describes them.
  Outcome<SourceListPage> list_sources(const ListSourcesRequest& request = {}) {
    return ask(request);
  }
  Outcome<SourceTextPage> read_source(const ReadSourceRequest& request) { return ask(request); }
  Outcome<CitePage> cite_source(const CiteSourceRequest& request) { return ask(request); }

  // These are for the host, and not for a model.
  std::string binding_json() const;
  // Gives a fresh budget. What was read stays read.
  Coverage begin_step();
  // Reads the unread spans that fit the budget, for the model's prompt.
  Preload preload();
  Coverage coverage() const;
  // Finds the sentences that a patch to the pin adds, and that this step has not cited.
  CitationCheck check_citations(std::string_view patch);
  // The same five with JSON in and out: "binding", "beginStep", "preload", "coverage", and
  // "checkCitations" with {"patch":…}.
  std::string ask_evidence(std::string_view request, std::string_view arguments_json = "");

 private:
  Reply call_typed(std::string_view tool, const std::any& request,
                   const Cancellation* cancellation);

  std::unique_ptr<ProcessSession> session_;
};

// Reads options from one JSON object, with the names of docs/configuration.md. Throws UsageError.
FOSSICK_API Options options_from_json(std::string_view json);

FOSSICK_API const char* version() noexcept;

}  // namespace fossick
