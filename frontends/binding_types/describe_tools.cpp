// Prints the tool table and the shapes of all pages as JSON, for generate.py.
#include <iostream>

#include "api/call/reply_json.hpp"
#include "api/call/schema.hpp"
#include "api/open/tool_list.hpp"
#include "api/session/evidence_json.hpp"
#include "api/session/settings.hpp"

namespace fossick {
namespace {

Json describe_tools() {
  JsonShape::Records records;
  JsonShape shape(records);
  shape.type_of(Refusal());
  shape.type_of(Citation());
  shape.type_of(Preload());
  shape.type_of(CitationCheck());

  Grants grants = Grants::of({.live = true});
  grants.live = false;  // The defaults are a pinned reader's.
  Json::Array tools;
  for (const Tool* tool : all_tools()) {
    tools.push_back(Json()
                        .add("name", tool->name)
                        .add("description", tool->description)
                        .add("schema", input_schema(*tool, grants))
                        .add("page", tool->page_shape(shape)));
  }
  Json limits;
  for (const LimitName& limit : limit_names())
    limits.add(limit.name, limit.is_whole() ? "integer" : "number");
  Json::Object options;
  for (const OptionName& option : option_names()) options.emplace_back(option.name, option.type);
  return Json()
      .add("tools", tools)
      .add("records", Json::Object(records.begin(), records.end()))
      .add("limits", limits)
      .add("options", options);
}

}  // namespace
}  // namespace fossick

// NOLINTNEXTLINE(bugprone-exception-escape): a build tool may end so.
int main() { std::cout << fossick::describe_tools().dump() << '\n'; }
