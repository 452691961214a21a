#include "api/tools/recall/journal_parser.hpp"

#include "base/encoding.hpp"
#include "base/object_id.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

// "## TIMESTAMP | ID"
std::optional<JournalEntry> parse_heading(std::string_view line) {
  constexpr size_t kIdSize = 12;
  if (!skip_prefix(line, "##") || line.empty() || !is_space(line.front())) return std::nullopt;
  const std::string_view timestamp = trim(take_until(line, '|'));
  const std::string_view id = trim(line);
  if (timestamp.empty() || id.size() != kIdSize || !is_lower_hex(id)) return std::nullopt;
  return JournalEntry{std::string(id), std::string(timestamp)};
}

std::vector<std::string> split_items(std::string_view text, std::string_view separators) {
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find_first_of(separators));
    if (!trim(item).empty()) items.emplace_back(trim(item));
    text.remove_prefix(std::min(item.size() + 1, text.size()));
  }
  return items;
}

// "**Name:** value"
void take_field(JournalEntry& entry, std::string_view line) {
  if (!skip_prefix(line, "**")) return;
  const std::string name = lower_case(take_until(line, ':'));
  if (!skip_prefix(line, "**")) return;
  const std::string_view value = trim(line);
  if (name == "intent") entry.intent = value;
  if (name == "action") entry.action = value;
  if (name == "outcome") entry.outcome = value;
  if (name == "files") entry.files = split_items(value, ",");
  if (name == "tags") entry.tags = split_items(value, kSpaces);
  if (name == "meta" && !value.empty()) entry.meta = value;
  if (name == "machine" && !value.empty()) entry.machine = value;
}

}  // namespace

std::vector<JournalEntry> parse_journal(std::string_view text) {
  std::vector<JournalEntry> entries;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    skip_prefix(line, kUtf8Mark);  // Where two files were joined.
    line = trim(line);
    if (std::optional<JournalEntry> entry = parse_heading(line)) {
      entries.push_back(std::move(*entry));
    } else if (!entries.empty()) {
      take_field(entries.back(), line);
    }
  }
  return entries;
}

}  // namespace fossick
