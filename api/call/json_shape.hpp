#pragma once

#include <map>
#include <optional>
#include <string>
#include <typeinfo>

#include "base/json_writer.hpp"

namespace fossick {

// Takes the place of a JsonWriter, and notes each member's type where that would write its value.
// The bindings' types are generated from that.
class JsonShape {
 public:
  using Records = std::map<std::string, Json>;

  explicit JsonShape(Records& records) : records_(records) {}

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
      const std::string name = struct_name(typeid(T));
      JsonShape shape(records_);
      describe(shape, value);
      records_[name] = shape.members_;
      return name;
    }
  }

 private:
  static std::string struct_name(const std::type_info& type);

  Records& records_;
  Json::Array members_;
  bool is_optional_ = false;
};

}  // namespace fossick
