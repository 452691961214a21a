#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fossick {

// Its text need not be valid UTF-8.
struct JournalEntry {
  std::string id;
  std::string timestamp;
  std::string intent;
  std::string action;
  std::string outcome;
  std::vector<std::string> files;
  std::vector<std::string> tags;
  std::optional<std::string> meta;  // As written, which should be a JSON object.
  std::optional<std::string> machine;
};

// Reads the entries of a history.md in the file's order. People edit these files, so a mistyped
// heading still begins an entry, and text outside any field joins the entry's outcome.
std::vector<JournalEntry> parse_journal(std::string_view text);

}  // namespace fossick
