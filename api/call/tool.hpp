// What a tool is, and what it is given.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "api/call/arguments.hpp"
#include "api/call/page_budget.hpp"
#include "api/scope/scoped_commits.hpp"
#include "fossick/reply.hpp"

namespace fossick {

class Evidence;
class Recall;

// All that one call may use.
struct Call {
  const Limits& limits;
  const Screen& screen;
  const Repository& repository;
  std::shared_ptr<ScopedCommits> commits;
  ObjectReader& reader;
  PageBudget budget;
  bool may_read_messages = false;  // The host has granted history_commit.
  bool reads_every_page = false;   // So no work ahead is wasted.
  Evidence* evidence = nullptr;    // Each is there for the tools that belong to it.
  Recall* recall = nullptr;
  const Request* request = nullptr;
};

// True of the failures that are to be expected of this repository, and that a tool may pass over.
inline bool is_expected(const Error& error, const Repository& repository) {
  return error.kind() == ErrorKind::kObjectTooLarge ||
         (error.kind() == ErrorKind::kMissing && repository.is_partial_clone());
}

// A page as a tool makes it. The session adds the labels and the cursor, to both parts.
struct Draft {
  Page page;
  Citation citation;
  std::optional<Position> next;
};

// One request's result, computed as far as pages have needed it, and shared by all its cursors.
// The same position always gives the same page. A failure leaves it usable.
class Query {
 public:
  Query() = default;
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  virtual ~Query() = default;

  // The first page's position is all zeros.
  virtual Answer<Draft> page(Call& call, const Position& position) = 0;

  // The heap bytes that dropping it would free.
  virtual size_t memory() const = 0;
};

struct Tool {
  std::string_view name;
  std::string_view description;  // For a model: short, and with when to use it.
  std::span<const Argument> arguments;
  // `request` has its defaults and full commit ids. The query keeps nothing of `call` but its
  // history and its screen.
  Answer<std::unique_ptr<Query>> (*open)(Call& call, const Request& request);
  // Optional: checks how the arguments as sent go together, before any other stage.
  Answer<> (*check)(const Call& call, const Request& request) = nullptr;
  // Optional: fills the defaults that depend on the repository.
  Answer<> (*complete)(Call& call, Request& request) = nullptr;
  // Over MCP, it declares the output schema {"result": the page's JSON text}.
  bool wraps_result = false;
  // All its requests share one query, which finds each in Call::request.
  bool has_one_query = false;
};

// `Tool::open` for a tool that makes each page afresh, since its state lies elsewhere.
template <Answer<Draft> (*kMakePage)(Call&, const Request&, const Position&)>
Answer<std::unique_ptr<Query>> open_afresh(Call& /*call*/, const Request& request) {
  struct Afresh final : Query {
    explicit Afresh(Request asked) : request(std::move(asked)) {}
    Answer<Draft> page(Call& call, const Position& position) override {
      return kMakePage(call, request, position);
    }
    size_t memory() const override { return request.memory(); }

    const Request request;
  };
  return std::make_unique<Afresh>(request);
}

// Rows that several tools share.
inline constexpr Argument kCursorArgument{"cursor", Argument::Kind::kCursor,
                                          "A nextCursor; other arguments may then be omitted."};
inline constexpr Argument kRevisionArgument{.name = "revision",
                                            .kind = Argument::Kind::kRevision,
                                            .description = "Commit id (7+ hex) or \"head\".",
                                            .fallback = "\"head\""};
inline constexpr Argument kRangeFromArgument{"range.from", Argument::Kind::kRevision,
                                             "Commit id; it and its ancestors are left out."};
inline constexpr Argument kRangeToArgument{.name = "range.to",
                                           .kind = Argument::Kind::kRevision,
                                           .description = "Commit id or \"head\".",
                                           .fallback = "\"head\""};
inline constexpr Argument kPathsArgument{"paths", Argument::Kind::kPaths,
                                         "Only these files or folders; no globs."};
inline constexpr Argument kFileArgument{"path", Argument::Kind::kFile,
                                        "File path from the repository root.", true};
inline constexpr Argument kEndLineArgument{"endLine", Argument::Kind::kLine,
                                           "Last line, included. Default: the file's last."};
inline constexpr Argument kLossyArgument{"lossy", Argument::Kind::kFlag,
                                         "Serve text that is not UTF-8, with U+FFFD."};
inline constexpr Argument kWhitespaceArgument{"ignoreWhitespace", Argument::Kind::kFlag,
                                              "As git's -w."};
inline constexpr Argument kFirstParentArgument{"firstParent", Argument::Kind::kFlag,
                                               "Follow only the first parent of merges."};

}  // namespace fossick
