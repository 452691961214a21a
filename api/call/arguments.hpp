#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/screen/failure.hpp"
#include "api/screen/screen.hpp"
#include "base/json_writer.hpp"
#include "base/object_id.hpp"

namespace fossick {

// One argument of a tool. This one row drives validation, cursors, the schema and the bindings.
struct Argument {
  enum class Kind : uint8_t {
    kFile,      // A path.
    kPath,      // The same, or a folder's.
    kPaths,     // A list of those.
    kRevision,  // Resolved to a full id before a tool sees it.
    kNeedle,    // Text that is never echoed, not even in a cursor's handle.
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

  std::string_view name;  // "range.from" is the member `from` of the object `range`.
  Kind kind;
  std::string_view description;
  bool required = false;      // Unless a cursor is sent.
  std::string_view fallback;  // The JSON of its default, if it has one.
  std::string_view choices;   // Separated by spaces.
  int64_t min = 1;
  int64_t max = INT32_MAX;
  bool zero_is_filler = false;     // Also true of every number whose minimum is 1.
  bool is_unlisted = false;        // Only the commands for people may send it.
  bool may_be_empty_tree = false;  // For a revision: the empty tree's id is accepted too.

  bool takes_zero_as_filler() const {
    return zero_is_filler || (kind == Kind::kNumber && min == 1);
  }
  bool is_number() const { return kind == Kind::kLine || kind == Kind::kNumber; }

  bool is_list() const {
    return kind == Kind::kPaths || kind == Kind::kTexts || kind == Kind::kChoices;
  }
};

// A call's arguments, each of the right type. One that was omitted is null.
class Request {
 public:
  // Adds to `filler` the arguments that were sent as null, "", [] or an unused number's 0, which
  // count as omitted.
  static Answer<Request> parse(std::span<const Argument> arguments, const Json& json,
                               const Screen& screen, bool allows_unlisted, size_t& filler);

  std::span<const Argument> arguments() const { return arguments_; }
  Json& operator[](const Argument& argument) { return values_[index_of(argument)]; }
  const Json& operator[](const Argument& argument) const { return values_[index_of(argument)]; }

  // Null also if the tool has no such argument.
  const Json& operator[](std::string_view name) const;
  void set(std::string_view name, Json value);
  void fill_defaults();

  bool has(std::string_view name) const { return !(*this)[name].is_null(); }
  bool flag(std::string_view name) const { return (*this)[name] == Json(true); }
  std::string text(std::string_view name) const { return std::string((*this)[name].text()); }
  std::optional<int64_t> number(std::string_view name) const;
  // A single string counts as a list of one.
  std::vector<std::string> texts(std::string_view name) const;
  // Empty if absent.
  ObjectId commit(std::string_view name) const;

  size_t memory() const { return json_size(values_); }

 private:
  explicit Request(std::span<const Argument> arguments)
      : arguments_(arguments), values_(arguments.size()) {}

  size_t index_of(const Argument& argument) const {
    return static_cast<size_t>(&argument - arguments_.data());
  }
  Answer<> take(const std::string& name, const Json& value, const Screen& screen,
                bool allows_unlisted);

  std::span<const Argument> arguments_;
  std::vector<Json> values_;
};

}  // namespace fossick
