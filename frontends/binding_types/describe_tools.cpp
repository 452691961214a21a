// Prints the tool table and the shapes of all pages as JSON, for generate.py.
#include <cxxabi.h>

#include <cstdlib>
#include <iostream>
#include <map>

#include "api/call/reply_json.hpp"
#include "api/open/open_session.hpp"
#include "api/session/settings.hpp"

namespace fossick {
namespace {

// Takes the place of a JsonWriter, and notes each member's type where that would write its value.
class Shape {
 public:
  using Records = std::map<std::string, Json>;

  explicit Shape(Records& records) : records_(records) {}

  template <class T>
  void field(std::string_view key, const T& member) {
    members_.push_back(
        Json().add("key", key).add("type", type_of(member)).add("optional", is_optional_));
  }

  void optional(std::string_view key, bool /*flag*/) { optional(key, std::optional<bool>()); }

  template <class T>
  void optional(std::string_view key, const std::optional<T>& /*member*/) {
    maybe([&](const T& value) { field(key, value); }, T());
  }

  void maybe(const auto& describe_members, const auto& part) {
    is_optional_ = true;
    describe_members(part);
    is_optional_ = false;
  }

  // A name, or one of {"nullable": T}, {"map": T} and {"list": T}.
  template <class T>
  Json type_of(const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      return "boolean";
    } else if constexpr (std::is_integral_v<T>) {
      return "integer";
    } else if constexpr (std::is_floating_point_v<T>) {
      return "number";
    } else if constexpr (std::is_same_v<T, RawJson>) {
      return "json";
    } else if constexpr (std::is_same_v<T, std::string>) {
      return "string";
    } else if constexpr (requires { value.has_value(); }) {
      return Json().add("nullable", type_of(typename T::value_type()));
    } else if constexpr (requires { typename T::mapped_type; }) {
      return Json().add("map", type_of(typename T::mapped_type()));
    } else if constexpr (requires { value.begin(); }) {
      return Json().add("list", type_of(typename T::value_type()));
    } else {
      const std::unique_ptr<char, void (*)(void*)> full_name(
          abi::__cxa_demangle(typeid(T).name(), nullptr, nullptr, nullptr), std::free);
      const std::string name =
          std::string(full_name.get()).substr(std::string_view("fossick::").size());
      Shape shape(records_);
      describe(shape, value);
      records_[name] = shape.members_;
      return name;
    }
  }

 private:
  Records& records_;
  Json::Array members_;
  bool is_optional_ = false;
};

// The kinds of page are in the order of the tools.
template <size_t... kIndexes>
Json describe_tools(std::index_sequence<kIndexes...> /*indexes*/) {
  Shape::Records records;
  Shape shape(records);
  const Json::Array pages = {shape.type_of(std::variant_alternative_t<kIndexes, Page>())...};
  shape.type_of(Refusal());
  shape.type_of(Citation());
  shape.type_of(Preload());
  shape.type_of(CitationCheck());

  Json::Array tools;
  for (const Tool* tool : all_tools()) {
    tools.push_back(Json()
                        .add("name", tool->name)
                        .add("description", tool->description)
                        .add("schema", input_schema(*tool))
                        .add("page", pages.at(tools.size())));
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
int main() {
  std::cout << fossick::describe_tools(
                   std::make_index_sequence<std::variant_size_v<fossick::Page>>())
                   .dump()
            << '\n';
}
