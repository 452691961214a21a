#include "base/json.hpp"

#include <algorithm>

#include "base/json_writer.hpp"

namespace fossick {

// NOLINTNEXTLINE(misc-no-recursion): values nest no deeper than kMaxDepth.
Json::Json(const Json& other)
    : value_(std::visit([](auto copy) { return Value(std::move(copy)); }, other.value_)) {}

const Json& Json::operator[](std::string_view key) const {
  static const Json absent;
  if (const auto* members = get<Object>()) {
    const auto member = std::find_if(members->rbegin(), members->rend(),
                                     [key](const auto& each) { return each.first == key; });
    if (member != members->rend()) return member->second;
  }
  return absent;
}

std::string_view Json::text() const {
  const auto* string = get<std::string>();
  return string == nullptr ? std::string_view() : *string;
}

Json& Json::add(std::string_view key, Json member) {
  if (is_null()) value_ = Object();
  std::get<Object>(value_).emplace_back(key, std::move(member));
  return *this;
}

std::string Json::dump() const { return to_json(*this); }

bool Json::operator==(const Json& other) const { return value_ == other.value_; }

}  // namespace fossick
