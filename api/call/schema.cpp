#include "api/call/schema.hpp"

namespace fossick {
namespace {

// A client in strict mode must send every argument, so each may be null.
Json nullable(std::string_view type) { return Json().add("type", Json::Array{type, "null"}); }

Json schema_of(const BoundArgument& argument, const Grants& grants) {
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
    schema = nullable(argument.kind == ArgumentKind::kFlag ? "boolean" : "string");
    choices.get<Json::Array>()->emplace_back();
    if (!argument.choices.empty()) schema.add("enum", choices);
  }
  const bool takes_names = argument.kind == ArgumentKind::kRevision && grants.revision_names;
  schema.add("description",
             concat(argument.is_required ? "Required. " : "",
                    takes_names ? argument.help_with_names : argument.help,
                    grants.work_tree && argument.uncommitted != Argument::Uncommitted::kNo
                        ? R"( Or "staged", "worktree".)"
                        : ""));
  if (Json fallback = argument.fallback_json(grants); !fallback.is_null())
    schema.add("default", std::move(fallback));
  return schema;
}

Json object_schema(Json properties, Json type = Json().add("type", "object")) {
  return type.add("properties", std::move(properties)).add("additionalProperties", false);
}

}  // namespace

// Nothing is listed as required, since a cursor alone is a whole call.
Json input_schema(const Tool& tool, const Grants& grants) {
  const std::unique_ptr<const Arguments> arguments = tool.arguments({});
  Json properties;
  for (auto argument = arguments->all().begin(); argument != arguments->all().end();) {
    const std::string_view group = argument->name.substr(0, argument->name.find('.') + 1);
    if (group.empty()) {
      if (!argument->is_unlisted && argument->need.is_met_by(grants))
        properties.add(argument->name, schema_of(*argument, grants));
      ++argument;
      continue;
    }
    Json members;
    for (; argument != arguments->all().end() && argument->name.starts_with(group); ++argument) {
      members.add(argument->name.substr(group.size()), schema_of(*argument, grants));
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
