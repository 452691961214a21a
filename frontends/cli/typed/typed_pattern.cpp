#include "frontends/cli/typed/typed_pattern.hpp"

#include <array>

#include "base/bytes.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

constexpr std::string_view kBasicSigns = "\\.[*^$";
constexpr std::string_view kExtendedSigns = "(){}|+?";

class PosixTranslator {
 public:
  PosixTranslator(std::string_view pattern, PatternKind kind) : rest_(pattern), kind_(kind) {}

  Result<std::string> run() {
    while (!rest_.empty()) {
      char c = static_cast<char>(take_byte(rest_));
      const bool is_escaped = c == '\\' && kind_ != PatternKind::kFixed;
      if (is_escaped && rest_.empty()) return invalid("a pattern ends in a backslash");
      if (is_escaped) c = static_cast<char>(take_byte(rest_));
      const bool is_special = kExtendedSigns.contains(c)
                                  ? is_escaped == (kind_ == PatternKind::kBasic)
                                  : !is_escaped && kBasicSigns.contains(c);
      if (is_special && kind_ != PatternKind::kFixed) {
        TRY(add_special(c));
      } else if (is_escaped && is_digit(c) && c != '0') {
        return invalid("a pattern has a back-reference, which Fossick cannot match");
      } else if (const size_t place = std::string_view("wWsSbB<>`'").find(c);
                 is_escaped && place != kNotFound) {
        begin_atom();
        out_ += std::to_array({"\\w", "\\W", "[[:space:]]", "[^[:space:]]", "\\b", "\\B", "\\b",
                               "\\b", "^", "$"})
                    .at(place);
      } else {
        add_literal(c);
      }
    }
    return std::move(out_);
  }

 private:
  void begin_atom() {
    atom_ = out_.size();
    is_repeated_ = false;
  }

  void add_literal(char c) {
    if (begins_utf8_character(c)) begin_atom();
    append(out_, is_ascii(c) && c > ' ' && !is_letter(c) && !is_digit(c) && c != '_' ? "\\" : "",
           c);
  }

  Status add_special(char c) {
    const bool is_basic = kind_ == PatternKind::kBasic;
    const bool is_last = rest_.empty() || rest_.starts_with("\\)") || rest_.starts_with("\\|");
    const bool is_first = !atom_ && !out_.ends_with('^');
    if (c == '[') return add_bracket();
    if (c == '*' || c == '+' || c == '?' || c == '{') {
      add_repeat(c);
    } else if (c == '}' || (c == ')' && groups_.empty() && !is_basic) ||
               (is_basic && ((c == '^' && !is_first) || (c == '$' && !is_last)))) {
      add_literal(c);
    } else {
      begin_atom();
      if (c == '(') groups_.push_back(out_.size());
      if (c == '(' || c == '|' || c == '^') atom_.reset();
      if (c == ')' && !groups_.empty()) {
        atom_ = groups_.back();
        groups_.pop_back();
      }
      out_ += c;
    }
    return {};
  }

  // POSIX repeats a repetition, where RE2 would read `+?` as one operator.
  void add_repeat(char c) {
    std::string repeat(1, c);
    if (c == '{') {
      const std::string_view bounds = rest_.substr(0, rest_.find_first_not_of("0123456789,"));
      std::string_view after = rest_.substr(bounds.size());
      if (bounds.empty() || !skip_prefix(after, kind_ == PatternKind::kBasic ? "\\}" : "}"))
        atom_.reset();
      if (atom_) rest_ = after;
      append(repeat, bounds.starts_with(',') ? "0" : "", bounds, '}');
    }
    if (!atom_) {
      add_literal(c);
      return;
    }
    if (std::exchange(is_repeated_, true)) out_.insert(*atom_, "(") += ')';
    out_ += repeat;
  }

  Status add_bracket() {
    begin_atom();
    out_ += skip_prefix(rest_, "^") ? "[^" : "[";
    for (bool is_first = true; is_first || !skip_prefix(rest_, "]"); is_first = false) {
      if (rest_.empty()) return invalid("a pattern lacks a ]");
      if (rest_.starts_with("[=") || rest_.starts_with("[."))
        return invalid("a pattern has [= or [., which Fossick cannot match");
      const size_t name_end = rest_.starts_with("[:") ? rest_.find(":]") : kNotFound;
      const std::string_view part = rest_.substr(0, name_end == kNotFound ? 1 : name_end + 2);
      append(out_, part == "\\" || part == "[" || part == "]" ? "\\" : "", part);
      rest_.remove_prefix(part.size());
    }
    out_ += ']';
    return {};
  }

  std::string_view rest_;
  const PatternKind kind_;
  std::string out_;
  std::vector<size_t> groups_;  // Where those begin that are open.
  std::optional<size_t> atom_;  // Where that begins which a repetition would apply to.
  bool is_repeated_ = false;
};

}  // namespace

Result<std::string> to_re2(std::string_view pattern, PatternKind kind) {
  if (pattern.empty()) return "^";
  if (kind == PatternKind::kPerl) return std::string(pattern);
  return PosixTranslator(pattern, kind).run();
}

Result<std::string> to_re2(std::span<const std::string> patterns, PatternKind kind) {
  std::vector<std::string> choices;
  for (const std::string& lines : patterns) {
    for (const std::string_view line :
         lines.empty() ? std::vector<std::string_view>(1) : split(lines, '\n'))
      choices.push_back(concat("(?:", TRY(to_re2(line, kind)), ')'));
  }
  return join(choices, "|");
}

bool is_plain_text(std::span<const std::string> patterns, PatternKind kind, bool ignores_case) {
  if (patterns.size() != 1) return patterns.empty();
  return !patterns.front().empty() && std::ranges::none_of(patterns.front(), [=](char c) {
    return c == '\n' || (ignores_case && !is_ascii(c)) ||
           (kind != PatternKind::kFixed && kBasicSigns.contains(c)) ||
           (kind > PatternKind::kBasic && kExtendedSigns.contains(c));
  });
}

PatternKind pattern_kind_of(const TypedFlags& flags) {
  const std::string_view last =
      flags.last_of({"--fixed-strings", "--extended-regexp", "--perl-regexp", "--basic-regexp"});
  if (last == "--fixed-strings") return PatternKind::kFixed;
  if (last == "--perl-regexp") return PatternKind::kPerl;
  return last == "--extended-regexp" ? PatternKind::kExtended : PatternKind::kBasic;
}

}  // namespace fossick
