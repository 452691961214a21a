#include "frontends/cli/flags.hpp"

#include <map>

namespace fossick {
namespace {

Result<TypedFlag> with_value(const Flag& flag, std::string_view name,
                             std::optional<std::string_view> attached,
                             std::span<const std::string>& words) {
  if (flag.value.empty() && attached) return invalid(name, " takes no value");
  if (flag.value.empty() || (flag.value.starts_with('[') && !attached)) return TypedFlag{flag};
  if (flag.value.ends_with('?') && !attached && (words.empty() || words.front().starts_with('-')))
    return TypedFlag{flag, ""};
  if (!attached && words.empty()) return invalid(name, " needs ", flag.value);
  const std::string_view value = attached ? *attached : words.front();
  if (!attached) words = words.subspan(1);

  const std::string_view kind = trim_end(trim_start(flag.value, "["), "].");
  if (kind == "N" && !parse_number<int64_t>(value)) return invalid(flag.key(), " needs a number");
  if (kind.contains('|') && !std::ranges::contains(split(kind, '|'), value))
    return invalid(name, " takes ", join(split(kind, '|'), ", "), ", and not '", value, "'");
  return TypedFlag{flag, std::string(value)};
}

Json value_of(const TypedFlag& typed) {
  if (typed.value) return typed.flag.value == "N" ? Json(typed.number()) : Json(*typed.value);
  if (typed.flag.fixed == "[]") return Json::Array();
  if (typed.flag.fixed.empty() || typed.flag.fixed == "false") return typed.flag.fixed.empty();
  return typed.flag.fixed;
}

}  // namespace

const TypedFlag* TypedFlags::last(std::string_view key) const {
  const auto found =
      std::ranges::find_last_if(all, [key](const TypedFlag& each) { return each.is(key); });
  return found.empty() ? nullptr : &found.front();
}

std::string_view TypedFlags::last_of(std::initializer_list<std::string_view> keys) const {
  const auto found = std::ranges::find_last_if(
      all, [keys](const TypedFlag& each) { return std::ranges::contains(keys, each.flag.key()); });
  return found.empty() ? "" : found.front().flag.key();
}

std::optional<std::string> TypedFlags::value(std::string_view key) const {
  const TypedFlag* typed = last(key);
  return typed == nullptr ? std::nullopt : typed->value;
}

std::optional<int64_t> TypedFlags::number(std::string_view key) const {
  return value(key).and_then([](const std::string& text) { return parse_number<int64_t>(text); });
}

std::vector<std::string> TypedFlags::values(std::string_view key) const {
  std::vector<std::string> found;
  for (const TypedFlag& typed : all) {
    if (typed.is(key) && typed.value) found.push_back(*typed.value);
  }
  return found;
}

Json TypedFlags::members() const {
  std::map<std::string, Json> members;
  for (const TypedFlag& typed : all) {
    if (typed.flag.member.empty()) continue;
    Json& member = members[std::string(typed.flag.member)];
    if (!typed.flag.value.ends_with("...")) {
      member = value_of(typed);
      continue;
    }
    if (member.get<Json::Array>() == nullptr) member = Json::Array();
    const std::string_view text = typed.value.value();
    member.get<Json::Array>()->append_range(typed.flag.value.contains(',') ? split(text, ',')
                                                                           : std::vector{text});
  }
  return Json::Object(members.begin(), members.end());
}

Result<std::vector<TypedFlag>> take_flags(std::span<const std::string>& words,
                                          FunctionRef<const Flag*(std::string_view name)> find) {
  const std::string_view word = words.front();
  words = words.subspan(1);
  if (word.starts_with("--")) {
    const std::string_view name = word.substr(0, word.find('='));
    const Flag* flag = find(name);
    if (flag == nullptr) return missing(name);
    const auto attached = name == word ? std::nullopt : std::optional(word.substr(name.size() + 1));
    return std::vector{TRY(with_value(*flag, name, attached, words))};
  }
  std::vector<TypedFlag> flags;
  for (std::string_view rest = word.substr(1); !rest.empty();) {
    const std::string letter{'-', rest.front()};
    const Flag* flag = letter == "-N" ? nullptr : find(letter);
    if (flag != nullptr)
      rest.remove_prefix(1);
    else if (is_digit(rest.front()))
      flag = find("-N");
    if (flag == nullptr) return missing(letter);
    const auto attached =
        flag->value.empty() || rest.empty() ? std::nullopt : std::optional(std::exchange(rest, {}));
    flags.push_back(TRY(with_value(*flag, letter, attached, words)));
  }
  return flags;
}

const Flag* find_flag(std::span<const Flag> flags, std::string_view name) {
  for (const Flag& flag : flags) {
    for (std::string_view names = flag.names; !names.empty();) {
      if (take_until(names, ',') == name) return &flag;
    }
  }
  return nullptr;
}

}  // namespace fossick
