#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/json.hpp"
#include "base/strings.hpp"

namespace fossick {

// One row of a table of flags. The tables drive parsing, help, completion and the manual.
struct Flag {
  // Separated by commas. Code knows a flag by its last name. "-N" stands for a number, as in -5.
  std::string_view names;
  // What follows it: nothing, a placeholder such as "DATE", or choices such as "a|b" or "a|". "N"
  // is a number. In brackets, it is optional and must be attached. After "?", it is optional and
  // may be the next word. After "...", repeats make a list.
  std::string_view value;
  std::string_view help;
  std::string_view member;  // The JSON member that it sets, if any.
  std::string_view fixed;   // The member's value if the flag has none: "false", "[]" or a word.

  std::string_view key() const { return names.substr(names.rfind(',') + 1); }
};

struct FlagGroup {
  std::string_view title;  // Only if several commands share it.
  std::span<const Flag> flags;
  bool is_fossicks = false;  // It does not exist under the name git.
};

// A flag as it was typed, or a word.
struct TypedFlag {
  Flag flag;
  std::optional<std::string> value;

  bool is(std::string_view key) const { return flag.key() == key; }
  bool is_word() const { return flag.names.empty(); }
  // Requires the placeholder N.
  int64_t number() const { return parse_number<int64_t>(value.value()).value(); }
};

struct TypedFlags {
  std::vector<TypedFlag> all;  // In their order.

  // Null if it was not typed.
  const TypedFlag* last(std::string_view key) const;
  bool has(std::string_view key) const { return last(key) != nullptr; }
  // The key of the one that was typed last, or "".
  std::string_view last_of(std::initializer_list<std::string_view> keys) const;

  std::optional<std::string> value(std::string_view key) const;
  std::optional<int64_t> number(std::string_view key) const;
  std::vector<std::string> values(std::string_view key) const;
  std::vector<std::string> words() const { return values(""); }
  // The members that flags set, as an object.
  Json members() const;
};

// Takes the flags of one word as git does: --name=VALUE, --name VALUE, -n5, -n 5, -sb or -5. Fails
// with kMissing and only the name for one that `find` gives null for, and otherwise with kInvalid.
Result<std::vector<TypedFlag>> take_flags(std::span<const std::string>& words,
                                          FunctionRef<const Flag*(std::string_view name)> find);

// Null if there is none.
const Flag* find_flag(std::span<const Flag> flags, std::string_view name);

}  // namespace fossick
