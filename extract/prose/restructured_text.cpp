#include "extract/prose/restructured_text.hpp"

#include <array>
#include <utility>

#include "base/strings.hpp"

namespace fossick {
namespace {

// A line of one repeated mark: a heading's underline, or a transition.
bool is_adornment(std::string_view line) {
  return line.size() >= 3 && std::string_view("=-~^\"'`#*+_:.").contains(line.front()) &&
         line.find_first_not_of(line.front()) == kNotFound;
}

bool holds_no_prose(std::string_view directive) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"code", "code-block", "sourcecode", "parsed-literal", "literalinclude", "include", "doctest",
       "testcode", "testoutput", "testsetup", "math", "raw", "image", "toctree", "index", "meta",
       "graphviz", "autosummary"});
  return std::ranges::contains(kNames, lower_case(directive));
}

// :role:`text <target>` and `text <target>`_ become `text`.
std::string without_targets(std::string_view line) {
  std::string plain;
  while (line.contains('`')) {
    std::string_view before = take_until(line, '`');
    const size_t role = before.find(':', before.find_last_of(" (") + 1);
    const bool has_role = before.ends_with(':') && role < before.size() - 1;
    plain += has_role ? before.substr(0, role) : before;
    std::string_view inside = take_until(line, '`');
    if (inside.empty()) {  // A literal, in two backticks.
      append(plain, '`', take_until(line, '`'), '`');
      skip_prefix(line, "`");
      continue;
    }
    if (inside.ends_with('>')) inside = inside.substr(0, inside.rfind(" <"));
    append(plain, '`', inside, '`');
    line = trim_start(line, "_");
  }
  return plain.append(line);
}

// Reads a page line by line. A block is the lines that are indented further than its first.
class ProseLines {
 public:
  std::string_view prose_of(std::string_view line, std::string_view next) {
    std::string_view text = trim(line);
    if (text.empty()) {
      is_doctest_ = awaits_options_ = false;
      return "";
    }
    const size_t indent = line.size() - trim_start(line).size();
    if (indent > skipped_indent_) return "";
    skipped_indent_ = SIZE_MAX;
    is_doctest_ |= text.starts_with(">>>");
    if (is_doctest_ || is_adornment(text) || (awaits_options_ && text.starts_with(':'))) return "";
    if (indent == 0 && is_adornment(trim_end(next))) return "";
    if (text == ".." || skip_prefix(text, ".. ")) return prose_of_directive(text, indent);
    if (text.ends_with("::")) {
      const bool is_item = text.starts_with("- ") || text.starts_with("* ");
      skipped_indent_ = indent + (is_item ? 2 : 0);
      text = trim_end(text, ": ");
    }
    skip_prefix(text, "#. ");
    return text;
  }

 private:
  std::string_view prose_of_directive(std::string_view text, size_t indent) {
    if (text.starts_with('[')) return text.substr(text.find(']') + 1);  // A footnote.
    const std::string_view name = text.substr(0, text.find("::"));
    if (name == text || name.contains(' ') || holds_no_prose(name)) {
      skipped_indent_ = indent;
      return "";
    }
    awaits_options_ = true;
    constexpr auto kAdmonitions =
        std::to_array<std::string_view>({"attention", "caution", "danger", "error", "hint",
                                         "important", "note", "seealso", "tip", "todo", "warning"});
    // Other directives have a title or a signature on this line.
    return std::ranges::contains(kAdmonitions, lower_case(name)) ? text.substr(name.size() + 2)
                                                                 : "";
  }

  size_t skipped_indent_ = SIZE_MAX;
  bool is_doctest_ = false;
  bool awaits_options_ = false;
};

}  // namespace

std::string restructured_text_as_markdown(std::string_view page) {
  std::string markdown;
  std::string paragraph;  // Inline markup may span its lines.
  ProseLines lines;
  while (!page.empty()) {
    const std::string_view line = take_line(page);
    const std::string_view prose = trim(lines.prose_of(line, page.substr(0, page.find('\n'))));
    append(paragraph, prose, '\n');
    if (prose.empty() || page.empty()) markdown += without_targets(std::exchange(paragraph, {}));
  }
  return markdown;
}

}  // namespace fossick
