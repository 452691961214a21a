#include "syntax/definitions.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>

#include "base/strings.hpp"
#include "syntax/tokens.hpp"

namespace fossick {
namespace {

// `words` are separated by spaces.
bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_until(words, ' ') == word) return true;
  }
  return false;
}

class Finder {
 public:
  Finder(const Lines& lines, Language language)
      : lines_(lines),
        language_(language),
        tokens_(tokens_of(lines.text(), language)),
        closers_(tokens_.size(), tokens_.size()) {
    std::array<std::vector<size_t>, 3> open;
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const size_t bracket = text(at).size() == 1 ? std::string_view("([{)]}").find(text(at)) : 6;
      if (bracket < 3) open.at(bracket).push_back(at);
      if (bracket < 3 || bracket > 5 || open.at(bracket - 3).empty()) continue;
      closers_[open.at(bracket - 3).back()] = at;
      open.at(bracket - 3).pop_back();
    }
  }

  std::vector<Definition> find(std::string_view name, bool takes_implementations = false) const {
    std::vector<Definition> found;
    for (size_t at = 0; at < tokens_.size() && found.size() < kMostDefinitions; ++at) {
      if (!is_named(at, name)) continue;
      std::optional<Definition> definition =
          language_ >= Language::kPython ? indented_at(at) : braced_at(at);
      if (!definition && takes_implementations && line_has(at, "impl"))
        definition = with_body(at, body_of_type(at + 1));
      if (definition) found.push_back(*definition);
    }
    return found;
  }

 private:
  static constexpr size_t kMostDefinitions = 100;
  static constexpr size_t kLongestHead = 200;  // In tokens, each group of brackets as one.

  // Empty beyond either end.
  std::string_view text(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }
  bool is_word(size_t at) const { return at < tokens_.size() && tokens_[at].is_word; }
  bool is_pair(size_t at, std::string_view pair) const {
    return text(at) == pair.substr(0, 1) && text(at + 1) == pair.substr(1);
  }
  size_t after_group(size_t at) const {
    return is_among(text(at), "( [ {") ? closers_[at] + 1 : at + 1;
  }
  size_t indent_of(size_t at) const { return lines_[tokens_[at].line].find_first_not_of(" \t"); }

  size_t first_on_line(size_t at) const {
    for (size_t steps = 0; !tokens_[at].begins_line && steps < kLongestHead; ++steps) --at;
    return at;
  }
  bool line_has(size_t at, std::string_view word) const {
    return std::ranges::contains(std::span(tokens_).first(at).subspan(first_on_line(at)), word,
                                 &Token::text);
  }

  // In Ruby, a sign at the end belongs to the name.
  bool is_named(size_t at, std::string_view name) const {
    if (!is_word(at) || !name.starts_with(text(at))) return false;
    const bool has_sign = language_ == Language::kRuby && is_among(text(at + 1), "? ! =") &&
                          text(at).end() == text(at + 1).begin();
    return name.substr(text(at).size()) == (has_sign ? text(at + 1) : "");
  }

  // It ends before the next statement that is indented no further, which in Ruby must be `end`.
  std::optional<Definition> indented_at(size_t name) const {
    size_t keyword = name - 1;
    if (language_ == Language::kRuby && text(keyword) == ".") keyword -= 2;
    if (!is_among(text(keyword), "def class module") || text(keyword - 1) == ".")
      return std::nullopt;
    const size_t indent = indent_of(keyword);
    size_t next = name + 1;
    for (; next < tokens_.size(); next = after_group(next)) {
      if (!tokens_[next].begins_line || indent_of(next) > indent || text(next - 1) == "\\")
        continue;
      if (language_ == Language::kPython || !is_among(text(next), "rescue ensure else")) break;
    }
    if (next > tokens_.size()) return Definition{{tokens_[name].line, lines_.size()}, false};
    const Range lines{tokens_[name].line, tokens_[next - 1].last_line + 1};
    if (language_ == Language::kPython) return Definition{lines};
    if (text(next) == "end" && indent_of(next) == indent)
      return Definition{{lines.begin, tokens_[next].line + 1}};
    return Definition{lines, lines.size() == 1 && next > name + 2};
  }

  // The bracket that closes a definition is indented like its first line, or that with its name.
  std::optional<Definition> with_body(size_t name, std::optional<size_t> body) const {
    if (!body) return std::nullopt;
    const size_t last = closers_[*body];
    if (last == tokens_.size()) return Definition{{tokens_[name].line, lines_.size()}, false};
    const auto is_level_with = [&](size_t other) {
      return other < tokens_.size() && indent_of(other) == indent_of(last);
    };
    const size_t line_before = first_on_line(name) - 1;
    return Definition{{tokens_[name].line, tokens_[last].line + 1},
                      !tokens_[last].begins_line || is_level_with(name) || is_level_with(*body) ||
                          (is_level_with(line_before) && !is_among(text(line_before), "; { }"))};
  }

  // The first brace from `at` on, unless one of `stops` comes before it.
  std::optional<size_t> brace_before(size_t at, std::string_view stops) const {
    for (size_t steps = 0; at < tokens_.size() && steps < kLongestHead; ++steps) {
      if (is_among(text(at), stops)) break;
      if (language_ == Language::kGo && tokens_[at].begins_line) break;
      const bool is_type = language_ == Language::kGo && is_among(text(at - 1), "struct interface");
      if (text(at) == "{" && !is_type) return at;
      at = after_group(at);
    }
    return std::nullopt;
  }

  std::optional<size_t> body_of_type(size_t at) const {
    if (language_ == Language::kGo) {
      at = text(at) == "[" ? after_group(at) : at;
      return is_among(text(at), "struct interface") ? std::optional(at + 1) : std::nullopt;
    }
    if (!is_among(text(at), "{ : < final extends implements permits where for"))
      return std::nullopt;
    return brace_before(at, language_ == Language::kC ? "; ) } ( =" : "; ) }");
  }

  size_t after_generics(size_t at) const {
    if (text(at) == "[" && language_ == Language::kGo) return after_group(at);
    if (text(at) != "<") return at;
    for (size_t steps = 0, depth = 0; at < tokens_.size() && steps < kLongestHead; ++steps) {
      depth += text(at) == "<" ? 1 : 0;
      if (text(at) == ">" && !is_among(text(at - 1), "- =") && --depth == 0) return at + 1;
      at = after_group(at);
    }
    return tokens_.size();
  }

  // After the parameters. A constructor's initialisers have braces too, each directly behind a
  // name.
  std::optional<size_t> body_in_c(size_t at) const {
    bool has_list = false;
    for (size_t steps = 0; at < tokens_.size() && steps < kLongestHead; ++steps) {
      if (text(at) == "{" && !(has_list && (is_word(at - 1) || text(at - 1) == ">"))) return at;
      if (text(at) == "throws" || text(at) == "requires" || is_pair(at, "->"))
        return brace_before(at, "; ) } = ?");
      has_list |= text(at) == ":";
      if (!is_word(at) && !is_among(text(at), has_list ? ": , < > ( { ." : "( [ &")) break;
      at = after_group(at);
    }
    return std::nullopt;
  }

  // After the parameters, and any type of the result.
  std::optional<size_t> body_in_javascript(size_t at) const {
    if (text(at) != ":") return text(at) == "{" ? std::optional(at) : std::nullopt;
    std::optional<size_t> body = brace_before(at, "; ) } ?");
    while (body && is_among(text(*body - 1), ": < | & ,"))
      body = brace_before(after_group(*body), "; ) } ?");
    return body;
  }

  // For `name = function () {…}`, `name: async (x) => {…}` and their like.
  std::optional<Definition> assigned_at(size_t name) const {
    size_t at = name + (text(name + 2) == "async" ? 3 : 2);
    if (text(at) == "function") return with_body(name, brace_before(at, "; ) }"));
    if (text(at) == "class") return with_body(name, brace_before(at, "; ) }"));
    at = after_group(after_generics(at));
    for (size_t steps = 0;
         text(at - 1) == ")" && text(at + steps) != "=" && text(at) == ":" && steps < kLongestHead;
         ++steps) {
      if (is_pair(at + steps + 1, "=>")) at += steps + 1;
    }
    if (!is_pair(at, "=>")) return std::nullopt;
    at += 2;
    if (text(at) == "{") return with_body(name, at);
    while (at < tokens_.size() && !is_among(text(at), "; , ) } ]") &&
           (!tokens_[at].begins_line || indent_of(at) > indent_of(name)))
      at = after_group(at);
    return Definition{
        {tokens_[name].line, tokens_[std::min(at, tokens_.size()) - 1].last_line + 1}};
  }

  // False where a name before a bracket can only be a call.
  bool may_begin_function(size_t name) const {
    size_t before = name - 1;
    if (language_ == Language::kRust) return text(before) == "fn";
    if (language_ == Language::kGo)
      return text(before) == "func" || (text(before) == ")" && text(first_on_line(name)) == "func");
    if (is_among(text(before), "new return else throw extends . ? ! + - | @")) return false;
    if (language_ == Language::kJavaScript) return !is_among(text(before), "= ( : &");
    while (is_pair(before - 1, "::")) before -= 3;
    if (text(before) == ":") return is_among(text(before - 1), "public private protected");
    return !is_among(text(before), "= ( , ~") && !is_pair(before - 1, "->");
  }

  std::optional<Definition> braced_at(size_t name) const {
    if (is_among(text(name - 1), "struct class enum union interface trait type mod") &&
        text(name - 2) != ".") {
      if (const auto type = with_body(name, body_of_type(name + 1)))
        return Definition{type->lines, type->is_sure, true};
    }
    if (language_ == Language::kJavaScript && is_among(text(name + 1), "= :") &&
        !is_among(text(name + 2), "= >"))
      return assigned_at(name);
    const size_t parameters = after_generics(name + 1);
    if (text(parameters) != "(" || !may_begin_function(name)) return std::nullopt;
    const size_t rest = after_group(parameters);
    if (language_ == Language::kJavaScript) return with_body(name, body_in_javascript(rest));
    return with_body(name, language_ == Language::kC ? body_in_c(rest) : brace_before(rest, "; }"));
  }

  const Lines& lines_;
  const Language language_;
  const std::vector<Token> tokens_;
  std::vector<size_t> closers_;  // For each opening bracket. The tokens' number if it has none.
};

}  // namespace

std::vector<Definition> find_definitions(std::string_view path, const Lines& lines,
                                         std::string_view name) {
  const Finder finder(lines, language_of(path, lines.text()));
  const size_t mark = name.find_last_of(".:#");
  std::vector<Definition> found = finder.find(name.substr(mark + 1));
  if (!std::ranges::all_of(found, &Definition::is_type))
    std::erase_if(found, std::mem_fn(&Definition::is_type));
  if (mark == kNotFound) return found;
  std::string_view outer = trim_end(name.substr(0, mark), ":");
  outer.remove_prefix(outer.find_last_of(".:") + 1);
  const std::vector<Definition> owners = finder.find(outer, true);
  std::erase_if(found, [&](const Definition& inner) {
    const std::string_view head = lines[inner.lines.begin];
    return !head.substr(0, head.rfind(name.substr(mark + 1))).contains(outer) &&
           std::ranges::none_of(owners, [&inner](const Definition& owner) {
             return owner.lines.begin < inner.lines.begin && inner.lines.end <= owner.lines.end;
           });
  });
  return found;
}

}  // namespace fossick
