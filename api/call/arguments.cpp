#include "api/call/arguments.hpp"

#include <algorithm>

namespace fossick {

Json BoundArgument::value() const {
  if (const auto* flag_member = std::get_if<bool*>(&member)) return **flag_member;
  if (const auto* live_flag = std::get_if<std::optional<bool>*>(&member))
    return (*live_flag)->value_or(false);
  if (const auto* number = std::get_if<std::optional<int64_t>*>(&member))
    return (*number)->has_value() ? Json((*number)->value()) : Json();
  if (texts().empty()) return {};
  return is_list() ? Json::array_of(texts()) : Json(texts().front());
}

bool BoundArgument::is_set() const {
  if (const auto* is_on = std::get_if<bool*>(&member)) return **is_on;
  if (const auto* live_flag = std::get_if<std::optional<bool>*>(&member))
    return (*live_flag)->has_value();
  if (const auto* number = std::get_if<std::optional<int64_t>*>(&member))
    return (*number)->has_value();
  return !texts().empty();
}

std::span<const std::string> BoundArgument::texts() const {
  if (const auto* list = std::get_if<std::vector<std::string>*>(&member)) return **list;
  const auto* text = std::get_if<std::string*>(&member);
  if (text == nullptr || (*text)->empty()) return {};
  return {*text, 1};
}

Json BoundArgument::fallback_json(const Grants& grants) const {
  if (grants.live && std::holds_alternative<std::optional<bool>*>(member)) return true;
  if (const auto* number = std::get_if<int64_t>(&fallback)) return *number;
  if (const auto* text = std::get_if<std::string_view>(&fallback)) return *text;
  return {};
}

void BoundArgument::assign(const Json& value) const {
  if (const auto* live_flag = std::get_if<std::optional<bool>*>(&member)) {
    **live_flag = value == Json(true);
  } else if (const auto* is_on = value.get<bool>()) {
    *std::get<bool*>(member) = *is_on;
  } else if (const auto* number = value.get<int64_t>()) {
    *std::get<std::optional<int64_t>*>(member) = *number;
  } else if (const auto* items = value.get<Json::Array>()) {
    std::vector<std::string>& list = *std::get<std::vector<std::string>*>(member);
    list.clear();
    for (const Json& item : *items) list.emplace_back(item.text());
  } else {
    *std::get<std::string*>(member) = value.text();
  }
}

const BoundArgument* Arguments::find(Kind kind) const {
  const auto found = std::ranges::find(all_, kind, &BoundArgument::kind);
  return found == all_.end() ? nullptr : &*found;
}

const BoundArgument* Arguments::find(std::string_view name) const {
  const auto found = std::ranges::find(all_, name, &BoundArgument::name);
  return found == all_.end() ? nullptr : &*found;
}

std::string_view Arguments::sent_cursor() const {
  const BoundArgument* argument = find(Kind::kCursor);
  return argument == nullptr ? std::string_view() : *std::get<std::string*>(argument->member);
}

void Arguments::fill_defaults(const Grants& grants) {
  for (const BoundArgument& argument : all_) {
    if (const Json fallback = argument.fallback_json(grants);
        !argument.was_sent && !fallback.is_null())
      argument.assign(fallback);
    const auto* live_flag = std::get_if<std::optional<bool>*>(&argument.member);
    if (live_flag != nullptr && **live_flag == false) (*live_flag)->reset();
  }
}

}  // namespace fossick
