#include "odb/config.hpp"

namespace fossick {
namespace {

bool is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '-'; }

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) { skip_prefix(rest_, "\xef\xbb\xbf"); }

  Result<std::vector<ConfigEntry>> parse() {
    while (!rest_.empty()) {
      const size_t line = line_;
      if (!parse_item()) return invalid("line ", line, " is not valid configuration");
    }
    return std::move(entries_);
  }

 private:
  // CRLF and the end of the text both read as LF.
  char next() {
    if (rest_.starts_with("\r\n")) rest_.remove_prefix(1);
    const char c = rest_.empty() ? '\n' : rest_.front();
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    if (c == '\n') ++line_;
    return c;
  }

  void skip_line() {
    while (next() != '\n') {
    }
  }

  bool parse_item() {
    const char c = next();
    if (c == '[') return parse_section();
    if (is_letter(c)) return parse_entry(c);
    if (c == '#' || c == ';') skip_line();
    return c == '#' || c == ';' || is_space(c);
  }

  bool parse_section() {
    section_.clear();
    subsection_.clear();
    char c = next();
    for (; is_name_character(c) || c == '.'; c = next()) section_ += to_lower(c);
    if (const size_t dot = section_.find('.'); dot != kNotFound) {  // The older [section.sub].
      subsection_ = section_.substr(dot + 1);
      section_.resize(dot);
    }
    if (c == ']') return !section_.empty() || !subsection_.empty();
    if (!is_space(c)) return false;
    while (c != '\n' && is_space(c)) c = next();
    if (c != '"') return false;
    for (c = next(); c != '"'; c = next()) {
      if (c == '\\') c = next();
      if (c == '\n') return false;
      subsection_ += c;
    }
    return next() == ']';
  }

  bool parse_entry(char c) {
    ConfigEntry& entry = entries_.emplace_back(ConfigEntry{section_, subsection_});
    for (; is_name_character(c); c = next()) entry.key += to_lower(c);
    while (c == ' ' || c == '\t') c = next();
    return c == '\n' || (c == '=' && parse_value(entry.value.emplace()));
  }

  bool parse_value(std::string& value) {
    bool quoted = false;
    size_t kept = 0;  // Space outside quotes counts only if something follows it.
    for (char c = next(); c != '\n'; c = next()) {
      if (!quoted && (c == '#' || c == ';')) {
        skip_line();
        break;
      }
      if (!quoted && is_space(c)) {
        if (!value.empty()) value += c;
        continue;
      }
      if (c == '"') {
        quoted = !quoted;
      } else if (c != '\\') {
        value += c;
      } else if (!parse_escape(value)) {
        return false;
      }
      kept = value.size();
    }
    value.resize(kept);
    return !quoted;
  }

  bool parse_escape(std::string& value) {
    const char c = next();
    if (c == '\n') return true;
    const size_t escape = std::string_view("tbn\\\"").find(c);
    if (escape != kNotFound) value += std::string_view("\t\b\n\\\"")[escape];
    return escape != kNotFound;
  }

  std::string_view rest_;
  size_t line_ = 1;
  std::string section_;
  std::string subsection_;
  std::vector<ConfigEntry> entries_;
};

}  // namespace

bool ConfigEntry::is_true() const {
  if (!value) return true;
  const std::string word = lower_case(*value);
  return word == "true" || word == "yes" || word == "on" ||
         parse_number<int64_t>(word).value_or(0) != 0;
}

Result<std::vector<ConfigEntry>> parse_config(std::string_view text) {
  return Parser(text).parse();
}

bool ConfigEntry::has_name(std::string_view name) const {
  if (!equal_ignoring_case(take_until(name, '.'), section)) return false;
  const size_t key_start = name.rfind('.') + 1;
  return equal_ignoring_case(name.substr(key_start), key) &&
         name.substr(0, std::max<size_t>(key_start, 1) - 1) == subsection;
}

const ConfigEntry* Config::find(std::string_view name) const {
  const auto last = std::ranges::find_last_if(
      entries, [name](const ConfigEntry& entry) { return entry.has_name(name); });
  return last.empty() ? nullptr : &last.front();
}

std::vector<std::string_view> Config::values(std::string_view name) const {
  std::vector<std::string_view> found;
  for (const ConfigEntry& entry : entries) {
    if (entry.has_name(name)) found.push_back(entry.value ? *entry.value : std::string_view());
  }
  return found;
}

std::string_view Config::text(std::string_view name) const {
  const ConfigEntry* entry = find(name);
  return entry != nullptr && entry->value ? *entry->value : std::string_view();
}

bool Config::flag(std::string_view name, bool fallback) const {
  const ConfigEntry* entry = find(name);
  return entry == nullptr ? fallback : entry->is_true();
}

}  // namespace fossick
