#include "frontends/cli/typed/typed_lines.hpp"

#include "base/pattern.hpp"
#include "frontends/cli/typed/typed_pattern.hpp"

namespace fossick {
namespace {

// The size of the beginning that ends before `stop`, if no backslash protects that.
size_t size_before(std::string_view text, char stop) {
  size_t size = 0;
  while (size < text.size() && text[size] != stop) size += text[size] == '\\' ? 2 : 1;
  return std::min(size, text.size());
}

class RangeReader {
 public:
  RangeReader(Invocation& run, const Place& file, std::string_view range)
      : run_(run), file_(file), rest_(range) {}

  // Either end is 0 if it is open.
  Answer<std::pair<int64_t, int64_t>> read(int64_t anchor) {
    if (skip_prefix(rest_, "^")) anchor = 1;
    if (skip_prefix(rest_, ":")) return read_function(anchor);
    const int64_t start = TRY(take_line_number(anchor));
    int64_t end = 0;
    if (skip_prefix(rest_, ",")) {
      const bool goes_back = skip_prefix(rest_, "-");
      const bool is_count = goes_back || skip_prefix(rest_, "+");
      end = TRY(take_line_number(start + 1));
      if (is_count) end = goes_back ? std::max<int64_t>(start - end + 1, 1) : start + end - 1;
    }
    if (!rest_.empty()) return wrong_usage("-L needs START,END or START,+COUNT or :FUNCTION");
    return end > 0 && end < start ? std::pair(end, start) : std::pair(start, end);
  }

 private:
  Answer<int64_t> take_line_number(int64_t from) {
    rest_ = trim_start(rest_);
    if (skip_prefix(rest_, "/")) {
      const std::string_view pattern = rest_.substr(0, size_before(rest_, '/'));
      rest_.remove_prefix(std::min(pattern.size() + 1, rest_.size()));
      if (const int64_t line = TRY(find_line(pattern, from, false)); line > 0) return line;
      return Failure(codes::kLineRangeInvalid, "no line from ", from,
                     " on matches the pattern of -L");
    }
    const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
    rest_.remove_prefix(digits.size());
    const int64_t number = parse_number<int32_t>(digits).value_or(0);
    if (number == 0 && !digits.empty())
      return Failure(codes::kLineRangeInvalid, "a number of -L is out of range");
    return number;
  }

  // As in git, it reaches from a line that begins with a letter to the next such line.
  Answer<std::pair<int64_t, int64_t>> read_function(int64_t anchor) {
    const int64_t start = TRY(find_line(rest_, anchor, true));
    return std::pair(
        start == 0 ? -1 : start,
        start == 0 ? 0 : std::max<int64_t>(TRY(find_line("", start + 1, true)) - 1, 0));
  }

  // 0 if there is none.
  Answer<int64_t> find_line(std::string_view typed, int64_t from, bool is_heading) {
    const Pattern pattern = TRY(as_usage(
        Pattern::compile(TRY(as_usage(to_re2(typed, PatternKind::kBasic))), {.is_regex = true})));
    if (!text_)
      TRY(read_file(run_, file_,
                    [&text = text_.emplace()](std::string_view piece) { text += piece; }));
    int64_t number = 0;
    for (const std::string_view line : split(*text_, '\n')) {
      const bool may_count =
          !is_heading || (!line.empty() &&
                          (is_letter(line.front()) || line.front() == '_' || line.front() == '$'));
      if (++number >= from && may_count && pattern.occurs_in(concat(line, '\n'))) return number;
    }
    return 0;
  }

  Invocation& run_;
  const Place& file_;
  std::string_view rest_;
  std::optional<std::string> text_;
};

}  // namespace

TypedLines TypedLines::parse(std::string_view text) {
  size_t end = text.starts_with("^:") ? 2 : (text.starts_with(':') ? 1 : 0);
  for (const bool is_function = end > 0;
       end < text.size() && (text[end] != ':' || text.substr(end).starts_with("::")); ++end) {
    if (text[end] == '\\' || text[end] == ':')
      ++end;
    else if (text[end] == '/' && !is_function)
      end += size_before(text.substr(end + 1), '/') + 1;
  }
  return {std::string(text.substr(0, end)),
          std::string(text.substr(std::min(end + 1, text.size())))};
}

Answer<> TypedLines::add_to(Invocation& run, const Place& file, Json& arguments,
                            int64_t& anchor) const {
  const bool is_ours = range.starts_with(':') && (run.line.json || run.line.name() == "show");
  if (run.line.json && range.contains('/')) return wrong_usage("with --json, -L takes no pattern");
  const auto [start, end] = is_ours ? std::pair<int64_t, int64_t>(-1, 0)
                                    : TRY(RangeReader(run, file, range).read(anchor));
  if (start < 0) {  // git's rule misses a definition that is indented.
    arguments.add("function", trim_start(range, "^:"));
    return {};
  }
  arguments.add("startLine", std::max<int64_t>(start, 1));
  if (end > 0) arguments.add("endLine", end);
  anchor = end > 0 ? end + 1 : INT32_MAX;
  return {};
}

}  // namespace fossick
