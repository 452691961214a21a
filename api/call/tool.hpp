// A tool as the session and the front ends see it, without its types. See make_tool.hpp.
#pragma once

#include <any>
#include <memory>
#include <string_view>
#include <vector>

#include "api/call/arguments.hpp"
#include "api/call/call.hpp"
#include "api/call/json_shape.hpp"
#include "fossick/reply.hpp"

namespace fossick {

enum class ToolGroup : uint8_t {
  kCoreHistory,  // A host grants all of these, or no history tool at all.
  kHistory,
  kSources,  // Granted only if sources are bound.
  kRecall,
};

// What a citation holds beyond the usual, for the check of a record.
enum class CitationForm : uint8_t { kPlain, kLines, kMatchedCommits };

// A tool's command for people, unless one of git's commands stands for it.
struct CommandInfo {
  std::string_view name;  // Empty if there is none.
  std::string_view usage;
  std::string_view help;
};

struct ToolInfo {
  std::string_view description;  // For a model: short, and with when to use it.
  CommandInfo command;
  ToolGroup group = ToolGroup::kHistory;
  CitationForm citation = CitationForm::kPlain;
  Need need;
  bool wraps_result = false;  // Over MCP, it declares the output schema {"result": JSON text}.
};

// One request's result, computed as far as pages have needed it, and shared by all its cursors.
// The same position always gives the same page. A failure leaves it usable.
class Query {
 public:
  Query() = default;
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  virtual ~Query() = default;

  // Sets the reply's page and citation, and returns where the next page begins.
  virtual Answer<std::optional<PackedPosition>> fill(Call& call, const Arguments& arguments,
                                                     const PackedPosition& from, Reply& reply) = 0;

  // The heap bytes that dropping it would free.
  virtual size_t memory() const = 0;
};

struct Tool : ToolInfo {
  std::string_view name;
  bool has_pages;
  bool has_one_query;  // All its requests share it.

  // The arguments of `request`, or of an empty request if that holds nothing.
  std::unique_ptr<Arguments> (*arguments)(const std::any& request);
  Answer<> (*check)(const Call& call, const Arguments& arguments);
  Answer<> (*complete)(Call& call, Arguments& arguments);
  Answer<std::unique_ptr<Query>> (*open)(Call& call,
                                         const std::shared_ptr<const Arguments>& arguments);
  // Copies the citation's labels and cursor to the page.
  void (*finish_page)(Reply& reply);
  std::string (*page_json)(const Reply& reply, size_t expected_size);
  Json (*page_shape)(JsonShape& shape);
};

using Tools = std::vector<const Tool*>;

// The tool that a query class defines. Its source file instantiates this.
template <class ToolQuery>
const Tool& tool_of();

}  // namespace fossick
