#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// A JSON value, for input and for small replies. Objects keep their order.
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;
  using Value = std::variant<std::nullptr_t, bool, int64_t, double, std::string, Array, Object>;

  static constexpr size_t kMaxDepth = 64;

  // Errors give a line and a column, and never quote the text. Whole numbers become integers,
  // unless huge. An escaped lone surrogate is accepted, but makes its string invalid UTF-8.
  static Result<Json> parse(std::string_view text);

  Json() = default;
  Json(bool value) : value_(value) {}
  Json(double value) : value_(value) {}
  template <std::integral Number>
  Json(Number value) : value_(static_cast<int64_t>(value)) {}
  Json(const char* value) : value_(std::string(value)) {}
  Json(std::string_view value) : value_(std::string(value)) {}
  Json(std::string value) : value_(std::move(value)) {}
  Json(Array value) : value_(std::move(value)) {}
  Json(Object value) : value_(std::move(value)) {}

  // The variant's own copying is avoided: in libstdc++ 16 it frees garbage if memory runs out.
  Json(const Json& other);
  Json(Json&&) noexcept = default;
  Json& operator=(const Json& other) { return *this = Json(other); }
  Json& operator=(Json&&) noexcept = default;
  ~Json() = default;

  template <class Strings>
  static Json array_of(const Strings& strings) {
    return Array(std::begin(strings), std::end(strings));
  }

  const Value& value() const { return value_; }
  bool is_null() const { return value_.index() == 0; }

  // Null if the value has another type.
  template <class T>
  const T* get() const {
    return std::get_if<T>(&value_);
  }
  template <class T>
  T* get() {
    return std::get_if<T>(&value_);
  }

  // The last member called `key`, or JSON null if there is none or this value is not an object.
  const Json& operator[](std::string_view key) const;

  // Empty unless this is a string.
  std::string_view text() const;

  // Appends a member, making a null value an object first.
  Json& add(std::string_view key, Json member);

  // Compact JSON text.
  std::string dump() const;

  bool operator==(const Json& other) const;

 private:
  Value value_;
};

}  // namespace fossick
