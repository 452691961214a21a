#include "api/call/arguments.hpp"

#include <algorithm>

#include "base/iso_date.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

using Kind = Argument::Kind;

constexpr size_t kMaxPathBytes = 4096;

// Some clients quote every number.
Json unquoted(const Argument* argument, const Json& value) {
  const auto number = argument != nullptr && argument->is_number()
                          ? parse_number<int64_t>(value.text())
                          : std::nullopt;
  return number ? Json(*number) : value;
}

bool is_filler(const Argument* argument, const Json& value) {
  if (argument != nullptr && argument->takes_zero_as_filler() && value == Json(0)) return true;
  return value.is_null() || value == Json("") || value == Json(Json::Array());
}

// Each of these returns what is wrong with a value, as the end of a sentence about it.
using Fault = std::optional<std::string>;

Fault check_text(const Argument& argument, const Json& value) {
  const auto* text = value.get<std::string>();
  if (text == nullptr) return "must be a string";
  if (!is_utf8(*text)) return "holds a lone surrogate, or is not UTF-8";
  switch (argument.kind) {
    case Kind::kFile:
    case Kind::kPath:
    case Kind::kPaths:
      return text->size() > kMaxPathBytes ? concat("is over ", kMaxPathBytes, " bytes long")
                                          : Fault();
    case Kind::kNeedle:
    case Kind::kText:
      return text->find('\0') != kNotFound ? "holds a NUL" : Fault();
    case Kind::kDate:
      if (parse_iso_date(*text)) return std::nullopt;
      return "must be an ISO 8601 date, such as 2024-05-31 or 2024-05-31T18:00:00+02:00";
    case Kind::kChoice:
    case Kind::kChoices: {
      const std::vector<std::string_view> choices = split(argument.choices, ' ');
      if (std::ranges::contains(choices, *text)) return std::nullopt;
      return "must be one of " + join(choices, ", ");
    }
    default:
      return std::nullopt;
  }
}

Fault check_list(const Argument& argument, const Json& value) {
  const auto* items = value.get<Json::Array>();
  if (items == nullptr) return "must be a list of strings";
  for (const Json& item : *items) {
    if (const Fault fault = check_text(argument, item)) return "has an item that " + *fault;
  }
  return std::nullopt;
}

Fault check(const Argument& argument, const Json& value) {
  const auto* number = value.get<int64_t>();
  switch (argument.kind) {
    case Kind::kFlag:
      return value.get<bool>() == nullptr ? "must be true or false" : Fault();
    case Kind::kLine:
      return number == nullptr ? "must be a whole number" : Fault();
    case Kind::kNumber:
      if (number != nullptr && *number >= argument.min && *number <= argument.max) return {};
      return concat("must be a whole number from ", argument.min, " to ", argument.max);
    default:
      return argument.is_list() ? check_list(argument, value) : check_text(argument, value);
  }
}

bool is_group(std::span<const Argument> arguments, const std::string& name) {
  return std::ranges::any_of(arguments, [prefix = name + '.'](const Argument& argument) {
    return argument.name.starts_with(prefix);
  });
}

}  // namespace

Answer<Request> Request::parse(std::span<const Argument> arguments, const Json& json,
                               const Screen& screen, bool allows_unlisted, size_t& filler) {
  static const Json::Object no_members;
  const auto* members = json.is_null() ? &no_members : json.get<Json::Object>();
  if (members == nullptr)
    return Failure(codes::kArgumentsInvalid, "the arguments must be an object");

  // Filler is counted first, since the record wants it even of a call that is refused.
  std::vector<std::pair<std::string, Json>> sent;
  const auto add = [&](std::string name, const Json& value) {
    const auto row = std::ranges::find(arguments, name, &Argument::name);
    const Argument* argument = row == arguments.end() ? nullptr : &*row;
    if (Json plain = unquoted(argument, value); is_filler(argument, plain)) {
      ++filler;
    } else {
      sent.emplace_back(std::move(name), std::move(plain));
    }
  };
  for (const auto& [name, value] : *members) {
    if (const auto* group = is_group(arguments, name) ? value.get<Json::Object>() : nullptr) {
      for (const auto& [inner, member] : *group) add(concat(name, '.', inner), member);
    } else {
      add(name.contains('.') ? concat('.', name) : name, value);
    }
  }

  Request request(arguments);
  for (const auto& [name, value] : sent) TRY(request.take(name, value, screen, allows_unlisted));
  for (const Argument& argument : arguments) {
    if (argument.required && request[argument].is_null() && !request.has("cursor")) {
      return Failure(codes::kArgumentsInvalid, "the argument ", argument.name,
                     " is required, and must not be empty");
    }
  }
  return request;
}

Answer<> Request::take(const std::string& name, const Json& value, const Screen& screen,
                       bool allows_unlisted) {
  const auto argument = std::ranges::find(arguments_, name, &Argument::name);
  if (argument != arguments_.end() && (allows_unlisted || !argument->is_unlisted)) {
    if (const Fault fault = check(*argument, value)) {
      return Failure(codes::kArgumentsInvalid, "the argument ", name, ' ', *fault);
    }
    (*this)[*argument] = value;
    return {};
  }
  std::vector<std::string> known;
  for (const Argument& each : arguments_) {
    if (each.is_unlisted) continue;
    std::string_view inner = each.name;
    const std::string_view outer = take_until(inner, '.');
    known.push_back(inner.empty() ? std::string(outer) : concat(outer, ": {", inner, '}'));
  }
  const std::string_view fault = is_group(arguments_, name) ? " must be an object" : " is unknown";
  return Failure(codes::kArgumentsInvalid, "the argument ", screen.quote(trim_start(name, ".")),
                 fault)
      .advise(concat("This tool takes ", join(known, ", "), '.'));
}

const Json& Request::operator[](std::string_view name) const {
  static const Json absent;
  const auto argument = std::ranges::find(arguments_, name, &Argument::name);
  return argument == arguments_.end() ? absent : (*this)[*argument];
}

void Request::set(std::string_view name, Json value) {
  (*this)[*std::ranges::find(arguments_, name, &Argument::name)] = std::move(value);
}

void Request::fill_defaults() {
  for (const Argument& argument : arguments_) {
    Json& value = (*this)[argument];
    if (!value.is_null()) continue;
    if (argument.kind == Kind::kFlag) value = false;
    if (!argument.fallback.empty()) value = Json::parse(argument.fallback).take();
  }
}

std::optional<int64_t> Request::number(std::string_view name) const {
  const auto* number = (*this)[name].get<int64_t>();
  return number == nullptr ? std::nullopt : std::optional(*number);
}

std::vector<std::string> Request::texts(std::string_view name) const {
  std::vector<std::string> texts;
  if (const auto* items = (*this)[name].get<Json::Array>()) {
    for (const Json& item : *items) texts.emplace_back(item.text());
  } else if (has(name)) {
    texts.push_back(text(name));
  }
  return texts;
}

ObjectId Request::commit(std::string_view name) const {
  const std::string_view hex = (*this)[name].text();
  const HashKind hash =
      hex.size() == hex_size(HashKind::kSha1) ? HashKind::kSha1 : HashKind::kSha256;
  return ObjectId::from_hex(hex, hash).value_or(ObjectId());
}

}  // namespace fossick
