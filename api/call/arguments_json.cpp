#include "api/call/arguments_json.hpp"

#include <algorithm>

#include "base/iso_date.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

using Kind = ArgumentKind;

constexpr size_t kMaxPathBytes = 4096;
constexpr std::string_view kNotUtf8 = "holds a lone surrogate, or is not UTF-8";

// Some clients quote every number.
Json unquoted(const BoundArgument* argument, const Json& value) {
  const auto number = argument != nullptr && argument->is_number()
                          ? parse_number<int64_t>(value.text())
                          : std::nullopt;
  return number ? Json(*number) : value;
}

bool is_filler(const BoundArgument* argument, const Json& value) {
  if (argument != nullptr && argument->takes_zero_as_filler() && value == Json(0)) return true;
  return value.is_null() || value == Json("") || value == Json(Json::Array());
}

// Each of these returns what is wrong with a value, as the end of a sentence about it.
using Fault = std::optional<std::string>;

Fault check_text(const BoundArgument& argument, const Json& value) {
  const auto* text = value.get<std::string>();
  if (text == nullptr) return "must be a string";
  if (!is_utf8(*text)) return std::string(kNotUtf8);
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

Fault check_list(const BoundArgument& argument, const Json& value) {
  const auto* items = value.get<Json::Array>();
  if (items == nullptr) return "must be a list of strings";
  for (const Json& item : *items) {
    if (const Fault fault = check_text(argument, item)) return "has an item that " + *fault;
  }
  return std::nullopt;
}

Fault check(const BoundArgument& argument, const Json& value) {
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

bool is_group(const Arguments& arguments, const std::string& name) {
  return std::ranges::any_of(arguments.all(), [prefix = name + '.'](const BoundArgument& argument) {
    return argument.name.starts_with(prefix);
  });
}

BoundArgument* find_by_name(Arguments& arguments, std::string_view name) {
  const auto found = std::ranges::find(arguments.all(), name, &Argument::name);
  return found == arguments.all().end() ? nullptr : &*found;
}

Failure unknown_argument(const Arguments& arguments, const std::string& name,
                         const Screen& screen) {
  std::vector<std::string> known;
  for (const BoundArgument& each : arguments.all()) {
    if (each.is_unlisted || !each.need.is_met_by(screen.grants())) continue;
    std::string_view inner = each.name;
    const std::string_view outer = take_until(inner, '.');
    known.push_back(inner.empty() ? std::string(outer) : concat(outer, ": {", inner, '}'));
  }
  const std::string_view fault = is_group(arguments, name) ? " must be an object" : " is unknown";
  return Failure(codes::kArgumentsInvalid, "the argument ", screen.quote(trim_start(name, ".")),
                 fault)
      .advise(concat("This tool takes ", join(known, ", "), '.'));
}

// The members that are no filler, with those of a group as "group.member".
Json::Object flattened(Arguments& arguments, const Json::Object& members, size_t& filler) {
  Json::Object sent;
  const auto add = [&](std::string name, const Json& value) {
    const BoundArgument* argument = find_by_name(arguments, name);
    if (Json plain = unquoted(argument, value); is_filler(argument, plain)) {
      ++filler;
    } else {
      sent.emplace_back(std::move(name), std::move(plain));
    }
  };
  for (const auto& [name, value] : members) {
    if (const auto* group = is_group(arguments, name) ? value.get<Json::Object>() : nullptr) {
      for (const auto& [inner, member] : *group) add(concat(name, '.', inner), member);
    } else {
      add(name.contains('.') ? concat('.', name) : name, value);
    }
  }
  return sent;
}

}  // namespace

Answer<> read_arguments(Arguments& arguments, const Json& json, const Screen& screen, Caller caller,
                        size_t& filler) {
  static const Json::Object no_members;
  const auto* members = json.is_null() ? &no_members : json.get<Json::Object>();
  if (members == nullptr)
    return Failure(codes::kArgumentsInvalid, "the arguments must be an object");

  // All filler is counted first, since the record wants it even of a call that is refused.
  for (const auto& [name, value] : flattened(arguments, *members, filler)) {
    if (name == kFormatArgument && screen.grants().text_pages) continue;
    BoundArgument* argument = find_by_name(arguments, name);
    if (argument == nullptr || (argument->is_unlisted && caller == Caller::kModel))
      return unknown_argument(arguments, name, screen);
    if (!argument->need.is_met_by(screen.grants())) {
      return Failure(codes::kArgumentsInvalid, "the argument ", name, " needs the host's option ",
                     argument->need.option);
    }
    const std::string choices = concat(argument->choices, ' ', argument->unlisted_choices);
    BoundArgument allowed = *argument;
    if (caller == Caller::kHost) allowed.choices = choices;
    if (const Fault fault = check(allowed, value);
        fault && !(screen.passes_any_bytes() && fault->ends_with(kNotUtf8)))
      return Failure(codes::kArgumentsInvalid, "the argument ", name, ' ', *fault);
    argument->assign(value);
    argument->was_sent = true;
  }
  for (const BoundArgument& argument : arguments.all()) {
    if (argument.is_required && !argument.was_sent && arguments.sent_cursor().empty()) {
      return Failure(codes::kArgumentsInvalid, "the argument ", argument.name,
                     " is required, and must not be empty");
    }
  }
  return {};
}

Json write_arguments(const Arguments& arguments) {
  Json json;
  for (const BoundArgument& argument : arguments.all()) {
    if (!argument.is_set()) continue;
    std::string_view inner = argument.name;
    const std::string_view outer = take_until(inner, '.');
    json.add(outer, inner.empty() ? argument.value() : Json().add(inner, argument.value()));
  }
  return json;
}

}  // namespace fossick
