#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "api/screen/grants.hpp"
#include "base/json.hpp"

namespace fossick {

// What a tool says about one of its arguments.
struct Argument {
  std::string_view name;  // "range.from" is the member `from` of the object `range`.
  std::string_view help;
  std::string_view flags;      // How the tool's command spells it, such as "-w,--ignore-all-space".
  std::string_view flag_help;  // If `help` does not suit people.
  std::string_view flag_value;  // For a choice: the one that the flag alone selects.
  bool is_required = false;     // Unless a cursor is sent.
  std::variant<std::monostate, int64_t, std::string_view> fallback;
  std::string_view choices;  // Separated by spaces.
  std::string_view unlisted_choices;
  int64_t min = 1;
  int64_t max = INT32_MAX;
  bool zero_is_filler = false;     // Also true of every number whose minimum is 1.
  bool is_unlisted = false;        // Hosts and commands may send it, and models may not.
  bool is_word = false;            // The command takes it as its first word.
  bool may_be_empty_tree = false;  // For a revision: the empty tree's id is accepted too.
  // For a revision: "staged" and "worktree" are accepted too, the latter with untracked files or
  // not.
  enum class Uncommitted : uint8_t { kNo, kTracked, kUntracked } uncommitted{};
  Need need;
  std::string_view help_with_names = "Branch, tag, id or the like.";  // For a revision.
};

enum class ArgumentKind : uint8_t {
  kFile,
  kPath,
  kPaths,
  kRevision,
  kNeedle,
  kText,
  kTexts,
  kDate,
  kLine,
  kNumber,
  kFlag,
  kChoice,
  kChoices,
  kCursor,
};

// An argument, with the member of a request that holds its value.
struct BoundArgument : Argument {
  using Kind = ArgumentKind;

  Kind kind{};
  std::variant<std::string*, std::vector<std::string>*, std::optional<int64_t>*, bool*,
               std::optional<bool>*>
      member;
  bool was_sent = false;

  bool is_number() const { return std::holds_alternative<std::optional<int64_t>*>(member); }
  bool is_list() const { return std::holds_alternative<std::vector<std::string>*>(member); }
  bool takes_zero_as_filler() const {
    return zero_is_filler || (kind == Kind::kNumber && min == 1);
  }

  // Null for an empty text, list or number.
  Json value() const;
  // False for those, and for a flag that is off.
  bool is_set() const;
  // The strings that it holds: none, one or a list.
  std::span<const std::string> texts() const;
  // Null if it has no default.
  Json fallback_json(const Grants& grants) const;
  // `value` must have the member's type.
  void assign(const Json& value) const;
};

// The arguments of one request. A tool's describe() calls one method below for each member, and
// that alone drives parsing, admission, cursors, the schema, the flags and the bindings' types.
class Arguments {
 public:
  using Kind = ArgumentKind;
  using Texts = std::vector<std::string>;

  Arguments() = default;
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;
  virtual ~Arguments() = default;

  // Paths pass the screen before the tool sees them. Only a file cannot be a folder.
  void file(std::string& member, const Argument& about) { add(Kind::kFile, member, about); }
  void path(std::string& member, const Argument& about) { add(Kind::kPath, member, about); }
  void paths(Texts& member, const Argument& about) { add(Kind::kPaths, member, about); }
  // The tool sees the full id of a commit in scope.
  void revision(std::string& member, const Argument& about) { add(Kind::kRevision, member, about); }
  void revisions(Texts& member, const Argument& about) { add(Kind::kRevision, member, about); }
  // Text that is never echoed, not even by a cursor.
  void needle(std::string& member, const Argument& about) { add(Kind::kNeedle, member, about); }
  void text(std::string& member, const Argument& about) { add(Kind::kText, member, about); }
  void texts(Texts& member, const Argument& about) { add(Kind::kTexts, member, about); }
  void date(std::string& member, const Argument& about) { add(Kind::kDate, member, about); }
  void choice(std::string& member, const Argument& about) { add(Kind::kChoice, member, about); }
  void choices(Texts& member, const Argument& about) { add(Kind::kChoices, member, about); }
  void flag(bool& member, const Argument& about) { add(Kind::kFlag, member, about); }
  // A flag that is on by default for a live reader. Once admitted, it has a value only if it is on.
  void live_flag(std::optional<bool>& member, const Argument& about) {
    add(Kind::kFlag, member, about);
  }
  void number(std::optional<int64_t>& member, const Argument& about) {
    add(Kind::kNumber, member, about);
  }
  // A number whose range the tool checks itself.
  void line(std::optional<int64_t>& member, const Argument& about) {
    add(Kind::kLine, member, about);
  }
  // Describe new arguments after this one. They then enter a cursor only when they are set, so that
  // a call without them keeps its bytes.
  void cursor(std::string& member) {
    add(Kind::kCursor, member, {"cursor", "A nextCursor; other arguments may then be omitted."});
  }

  std::span<BoundArgument> all() { return all_; }
  std::span<const BoundArgument> all() const { return all_; }
  // The first of a kind, or null.
  const BoundArgument* find(Kind kind) const;
  // Null if there is none.
  const BoundArgument* find(std::string_view name) const;
  // Empty if none was sent.
  std::string_view sent_cursor() const;

  void fill_defaults(const Grants& grants);

 private:
  void add(Kind kind, auto& member, const Argument& about) {
    all_.push_back({about, kind, &member});
  }

  std::vector<BoundArgument> all_;
};

}  // namespace fossick
