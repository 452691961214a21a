#include "extract/data/toml_library.hpp"
#include "extract/data/values.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

void skip_toml_string(std::string_view& text) {
  const char quote = text.front();
  const std::string delimiter(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
  text.remove_prefix(delimiter.size());
  while (!text.empty() && !skip_prefix(text, delimiter)) {
    text.remove_prefix(quote == '"' && text.front() == '\\' && text.size() > 1 ? 2 : 1);
  }
  if (delimiter.size() == 3) text = trim_start(text, {&quote, 1});
}

// toml++ recurses once for each dot of a key, without a bound. Also notes comments.
Status scan_toml(std::string_view text, TextBuilder& out) {
  std::vector<size_t> depths_at_brackets = {0};
  for (size_t depth = 0; !text.empty();) {
    const char next = text.front();
    if (next == '"' || next == '\'') {
      skip_toml_string(text);
    } else if (next == '#') {
      out.note(limitation::kComments);
      text.remove_prefix(std::min(text.find('\n'), text.size()));
    } else {
      text.remove_prefix(1);
    }
    if (next == '.') ++depth;
    if (next == '[' || next == '{') depths_at_brackets.push_back(++depth);
    if ((next == ']' || next == '}') && depths_at_brackets.size() > 1)
      depths_at_brackets.pop_back();
    if (next == ',' || next == '\n') depth = depths_at_brackets.back();
    if (depth > kMaxNesting) return nests_too_deep();
  }
  return {};
}

// Recurses no deeper than the pointer allows.
class TomlReader {
 public:
  TomlReader(std::string_view text, TextBuilder& out) : out_(out), columns_(text) {
    std::erase_if(columns_, [](char byte) { return (byte & 0xc0) == 0x80; });
    lines_ = split(columns_, '\n');
  }

  Status add_members(const toml::table& table) {
    TRY(pointer_.open(false));
    std::vector<std::pair<const toml::key*, const toml::node*>> members;
    for (const auto& [key, value] : table) members.emplace_back(&key, &value);
    std::ranges::sort(members, [](const auto& a, const auto& b) {
      return a.first->source().begin < b.first->source().begin;
    });
    for (const auto& [key, value] : members) {
      pointer_.key(key->str());
      TRY(add_node(*value));
    }
    return add(pointer_.close());
  }

 private:
  Status add_node(const toml::node& node) {
    pointer_.begin_value();
    if (const auto* table = node.as_table()) return add_members(*table);
    if (const auto* array = node.as_array()) {
      TRY(pointer_.open(true));
      for (const toml::node& item : *array) TRY(add_node(item));
      return add(pointer_.close());
    }
    if (const auto* string = node.as_string()) return add(scalar_text(string->get()));
    return add(as_written(node));
  }

  // A number, a date or a flag, so that 1.10 stays 1.10.
  std::string_view as_written(const toml::node& node) const {
    const toml::source_position start = node.source().begin;
    const std::string_view rest = lines_.at(start.line - 1).substr(start.column - 1);
    return trim_end(rest.substr(0, rest.find_first_of(",]}#")));
  }

  Status add(std::string_view text) { return out_.add({PlaceKind::kValue}, pointer_.text(), text); }

  TextBuilder& out_;
  Pointer pointer_;
  std::string columns_;  // The text with one byte for each character, as toml++ counts columns.
  std::vector<std::string_view> lines_;
};

}  // namespace

Status extract_toml(std::string_view text, TextBuilder& out) {
  TRY(scan_toml(text, out));
  const toml::parse_result parsed = toml::parse(text);
  if (parsed) return TomlReader(text, out).add_members(parsed.table());
  const toml::source_position place = parsed.error().source().begin;
  return invalid("line ", place.line, " is not TOML, or repeats a key, at column ", place.column);
}

}  // namespace fossick
