#include "syntax/tokens.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/strings.hpp"

namespace fossick {
namespace {

bool is_name_byte(char c) {
  return is_letter(c) || is_digit(c) || c == '_' || c == '$' || !is_ascii(c);
}

size_t name_size(std::string_view text) {
  return static_cast<size_t>(std::ranges::find_if_not(text, is_name_byte) - text.begin());
}

// Up to the end of `closing`, or of the text.
size_t size_through(std::string_view text, std::string_view closing, size_t from) {
  const size_t found = text.find(closing, from);
  return found == kNotFound ? text.size() : found + closing.size();
}

// Of a literal with backslash escapes. 0 if it is not closed in time.
size_t quoted_size(std::string_view text, std::string_view quote, bool spans_lines) {
  for (size_t at = quote.size(); at < text.size() && (spans_lines || text[at] != '\n'); ++at) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (text[at] == '\\') ++at;
  }
  return 0;
}

// Of a literal in which `opening` and a brace enclose code, which may hold such literals again.
size_t template_size(std::string_view text, std::string_view opening) {
  std::string expected(1, text.front());
  for (size_t at = 1; at < text.size(); ++at) {
    const bool is_code = expected.back() == '}';
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == expected.back()) {
      expected.pop_back();
      if (expected.empty()) return at + 1;
    } else if (is_code ? text[at] == '{' : text.substr(at).starts_with(opening)) {
      at += is_code ? 0 : 1;
      expected += '}';
    } else if (is_code && text[at] == text.front()) {
      expected += text.front();
    }
  }
  return 0;
}

class Scanner {
 public:
  Scanner(std::string_view text, Language language) : rest_(text), language_(language) {}

  std::vector<Token> run() {
    skip_prefix(rest_, "\xef\xbb\xbf");
    while (!rest_.empty()) {
      if (rest_.front() == '\n' && !here_ends_.empty()) {
        take_here_documents();
      } else if (const size_t size = is_space(rest_.front()) ? 1 : comment_size(); size > 0) {
        advance(size);
      } else {
        const size_t literal = literal_size();
        const size_t word = literal > 0 ? 0 : name_size(rest_);
        add_token(std::max({literal, word, size_t{1}}), word > 0);
      }
    }
    return std::move(tokens_);
  }

 private:
  bool begins_line() const { return tokens_.empty() || tokens_.back().last_line < line_; }

  void advance(size_t size) {
    line_ += static_cast<uint32_t>(std::ranges::count(rest_.substr(0, size), '\n'));
    rest_.remove_prefix(size);
  }

  void add_token(size_t size, bool is_word) {
    Token token{rest_.substr(0, size), line_, line_, begins_line(), is_word};
    advance(size);
    token.last_line = line_ - (token.text.ends_with('\n') ? 1 : 0);
    tokens_.push_back(token);
  }

  size_t comment_size() const {
    const auto line_size = [this](size_t from = 0) {
      return std::min(rest_.find('\n', from), rest_.size());
    };
    if (language_ == Language::kRuby && begins_line() && rest_.starts_with("=begin"))
      return size_through(rest_, "\n=end", 0);
    if (language_ >= Language::kPython) return rest_.front() == '#' ? line_size() : 0;
    if (rest_.starts_with("/*")) return size_through(rest_, "*/", 2);
    if (rest_.starts_with("//")) return line_size();
    if (language_ != Language::kC || rest_.front() != '#' || !begins_line()) return 0;
    size_t size = line_size();
    while (size < rest_.size() && trim_end(rest_.substr(0, size), "\r").ends_with('\\'))
      size = line_size(size + 1);
    const std::string_view directive = rest_.substr(0, size);
    const size_t comment = directive.rfind(" /*");
    return comment != kNotFound && directive.find("*/", comment) == kNotFound ? comment : size;
  }

  // True where a slash or a percent sign cannot be an operator.
  bool expects_value() const {
    constexpr std::array<std::string_view, 8> kWords = {"return", "typeof", "case", "when",
                                                        "if",     "unless", "and",  "or"};
    if (tokens_.empty() || (language_ == Language::kRuby && begins_line())) return true;
    const Token& last = tokens_.back();
    if (!last.is_word) return std::string_view("(,=:[!&|?{;~").contains(last.text);
    const bool is_argument = language_ == Language::kRuby && last.text != "def" &&
                             last.text.end() != rest_.begin() && rest_.size() > 1 &&
                             !is_space(rest_[1]) && rest_[1] != '=';
    return is_argument || std::ranges::contains(kWords, last.text);
  }

  size_t pattern_size() const {
    bool is_in_class = false;
    for (size_t at = 1; at < rest_.size() && rest_[at] != '\n'; ++at) {
      if (rest_[at] == '/' && !is_in_class) return at + 1;
      is_in_class = rest_[at] == '[' || (is_in_class && rest_[at] != ']');
      if (rest_[at] == '\\') ++at;
    }
    return 0;
  }

  size_t rust_literal_size() const {
    const size_t prefix = rest_.starts_with("br") ? 2 : 1;
    const size_t quote = rest_.find_first_not_of('#', prefix);
    if (rest_[prefix - 1] == 'r' && quote != kNotFound && rest_[quote] == '"')
      return size_through(rest_, concat('"', rest_.substr(prefix, quote - prefix)), quote + 1);
    if (rest_.front() == '"') return quoted_size(rest_, "\"", true);
    if (rest_.front() != '\'') return 0;
    const size_t name = name_size(rest_.substr(1));
    const bool is_lifetime = name > 0 && !rest_.substr(1 + name).starts_with('\'');
    return is_lifetime ? 0 : quoted_size(rest_, "'", false);
  }

  size_t ruby_literal_size() {
    std::string_view after = rest_;
    if (skip_prefix(after, "<<~") || skip_prefix(after, "<<-")) {
      after = trim_start(after, "'\"");
      here_ends_.push_back(after.substr(0, name_size(after)));
      return 3;
    }
    if (rest_.front() == '"') return template_size(rest_, "#{");
    if (rest_.size() > 1 && rest_.front() == '$' && !is_name_byte(rest_[1])) return 2;
    if (!skip_prefix(after, "%") || !expects_value()) return 0;
    after = trim_start(after, "qQwWiIr");
    const size_t kind = after.empty() ? kNotFound : std::string_view("([{<").find(after.front());
    if (kind == kNotFound) return 0;
    for (size_t at = 0, depth = 0; at < after.size(); at += after[at] == '\\' ? 2 : 1) {
      depth += after[at] == after.front() ? 1 : 0;
      if (after[at] == ")]}>"[kind] && --depth == 0) return rest_.size() - after.size() + at + 1;
    }
    return 0;
  }

  size_t literal_size() {
    if (language_ == Language::kRust) return rust_literal_size();
    if (const size_t size = language_ == Language::kRuby ? ruby_literal_size() : 0) return size;
    const char first = rest_.front();
    if (first == '`' && language_ == Language::kGo) return size_through(rest_, "`", 1);
    if (first == '`' && language_ == Language::kJavaScript) return template_size(rest_, "${");
    if (first == '/' && (language_ == Language::kJavaScript || language_ == Language::kRuby))
      return expects_value() ? pattern_size() : 0;
    if (language_ == Language::kC && rest_.starts_with("R\"")) {
      const std::string_view mark = rest_.substr(2, rest_.substr(2, 17).find('('));
      if (mark.size() <= 16) return size_through(rest_, concat(')', mark, '"'), 2);
    }
    if (first != '"' && first != '\'') return 0;
    const bool is_triple = rest_.starts_with(std::string(3, first));
    return quoted_size(rest_, rest_.substr(0, is_triple ? 3 : 1), is_triple);
  }

  void take_here_documents() {
    for (const std::string_view end : std::exchange(here_ends_, {})) {
      std::string_view after = rest_.substr(std::min<size_t>(1, rest_.size()));
      for (bool is_over = false; !is_over && !after.empty();) {
        const size_t size = std::min(after.find('\n', 1), after.size());
        is_over = trim(after.substr(0, size)) == end;
        after.remove_prefix(size);
      }
      if (!rest_.empty()) add_token(rest_.size() - after.size(), false);
    }
  }

  std::string_view rest_;
  const Language language_;
  uint32_t line_ = 0;
  std::vector<std::string_view> here_ends_;  // Of the here-documents that begin after this line.
  std::vector<Token> tokens_;
};

}  // namespace

Language language_of(std::string_view path, std::string_view text) {
  const std::string_view name = base_name(path);
  const std::string ending = concat(' ', name.substr(name.rfind('.') + 1), ' ');
  const auto is_among = [&ending](std::string_view endings) { return endings.contains(ending); };
  const std::string_view program = text.starts_with("#!") ? take_line(text) : "";
  if (is_among(" py pyi pyx bzl ") || program.contains("python")) return Language::kPython;
  if (is_among(" rb rake gemspec Rakefile ") || program.contains("ruby")) return Language::kRuby;
  if (is_among(" js mjs cjs jsx ts mts cts tsx ") || program.contains("node"))
    return Language::kJavaScript;
  if (is_among(" go ")) return Language::kGo;
  return is_among(" rs ") ? Language::kRust : Language::kC;
}

std::vector<Token> tokens_of(std::string_view text, Language language) {
  return Scanner(text, language).run();
}

}  // namespace fossick
