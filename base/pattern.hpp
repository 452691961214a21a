#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/result.hpp"

namespace fossick {

// A text or a regular expression to search for. Cheap to copy. Thread-safe.
class Pattern {
 public:
  struct Syntax {
    bool is_regex = false;      // RE2's. `^` and `$` match at every line, and no match crosses one.
    bool ignores_case = false;  // For a text, only that of ASCII.
  };
  struct Match {
    size_t offset = 0;
    size_t size = 0;
  };
  // Returns the offset at which to go on, which lies after the match's start, or kNotFound.
  using Visitor = FunctionRef<size_t(Match)>;

  // A text, which is not empty.
  explicit Pattern(std::string text) : required_{std::move(text)} {}
  // Errors are kInvalid, and never quote `text`.
  static Result<Pattern> compile(std::string text, Syntax syntax);

  void visit_matches(std::string_view text, Visitor visit) const;
  std::optional<Match> find(std::string_view text) const;
  bool occurs_in(std::string_view text) const { return find(text).has_value(); }
  // Without overlaps. Absent if it takes more than linear time, which a pattern such as `a.*b|a`
  // can on a very long line.
  std::optional<size_t> count(std::string_view text) const;

  bool is_regex() const { return expressions_ != nullptr; }
  // Every match holds one of these, unless there are none. A text has only itself.
  const std::vector<std::string>& required() const { return required_; }
  // True if required() is in lower case, and stands for any.
  bool requires_any_case() const { return requires_any_case_; }

 private:
  struct Expressions;

  size_t find_required(std::string_view text, std::string_view part, size_t from) const;
  std::string_view next_region(std::string_view text, size_t from) const;

  std::vector<std::string> required_;
  bool requires_any_case_ = false;
  std::shared_ptr<const Expressions> expressions_;
};

}  // namespace fossick
