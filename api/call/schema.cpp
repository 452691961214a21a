#include "api/call/schema.hpp"

#include <algorithm>
#include <array>

#include "api/tools/history/tools.hpp"

namespace fossick {
namespace {

using Kind = Argument::Kind;

constexpr size_t kCoreToolCount = 5;
constexpr std::array kTools = {&kShowTool,   &kDiffTool, &kLogTool,   &kSearchTool, &kBlameTool,
                               &kCommitTool, &kTagsTool, &kFilesTool, &kGrepTool};

// A client in strict mode must send every argument, so each may be null.
Json nullable(std::string_view type) { return Json().add("type", Json::Array{type, "null"}); }

Json schema_of(const Argument& argument) {
  Json choices = Json::array_of(split(argument.choices, ' '));
  Json schema;
  if (argument.is_list()) {
    Json item = Json().add("type", "string");
    if (!argument.choices.empty()) item.add("enum", choices);
    schema = nullable("array").add("items", item);
  } else if (argument.is_number()) {
    schema = nullable("integer").add("minimum", argument.takes_zero_as_filler() ? 0 : argument.min);
    if (argument.max != Argument().max) schema.add("maximum", argument.max);
  } else {
    schema = nullable(argument.kind == Kind::kFlag ? "boolean" : "string");
    choices.get<Json::Array>()->emplace_back();
    if (!argument.choices.empty()) schema.add("enum", choices);
  }
  schema.add("description", concat(argument.required ? "Required. " : "", argument.description));
  if (!argument.fallback.empty()) schema.add("default", Json::parse(argument.fallback).take());
  return schema;
}

Json object_schema(Json properties, Json type = Json().add("type", "object")) {
  return type.add("properties", std::move(properties)).add("additionalProperties", false);
}

}  // namespace

Tools history_tools() { return {kTools.begin(), kTools.end()}; }

Result<Tools> granted_tools(Tools tools, const std::optional<std::vector<std::string>>& ceiling) {
  if (!ceiling) return tools;
  std::vector<std::string_view> names(tools.size());
  std::ranges::transform(tools, names.begin(), &Tool::name);
  for (const std::string& name : *ceiling) {
    if (!std::ranges::contains(names, name)) {
      return invalid("unknown tool '", name, "'; the tools are ", join(names, ", "));
    }
  }
  const auto is_denied = [&](const Tool* tool) {
    return !std::ranges::contains(*ceiling, tool->name);
  };
  if (std::ranges::any_of(std::span(kTools).first(kCoreToolCount), is_denied)) {
    std::erase_if(tools, [](const Tool* tool) { return std::ranges::contains(kTools, tool); });
  }
  std::erase_if(tools, is_denied);
  return tools;
}

// Nothing is listed as required, since a cursor alone is a whole call.
Json input_schema(const Tool& tool) {
  Json properties;
  for (auto argument = tool.arguments.begin(); argument != tool.arguments.end();) {
    const std::string_view group = argument->name.substr(0, argument->name.find('.') + 1);
    if (group.empty()) {
      if (!argument->is_unlisted) properties.add(argument->name, schema_of(*argument));
      ++argument;
      continue;
    }
    Json members;
    for (; argument != tool.arguments.end() && argument->name.starts_with(group); ++argument) {
      members.add(argument->name.substr(group.size()), schema_of(*argument));
    }
    properties.add(trim_end(group, "."), object_schema(std::move(members), nullable("object")));
  }
  return object_schema(std::move(properties));
}

Json wrapped_result_schema() {
  return object_schema(Json().add("result", Json().add("type", "string")))
      .add("required", Json::Array{"result"});
}

}  // namespace fossick
