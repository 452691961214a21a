// The tool read_history. docs/read-history.md describes it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

// One entry of a journal, or one commit.
struct HistoryEntry {
  std::string id;
  std::optional<double> distance;  // In a search by meaning, once the entry is indexed.
  std::string timestamp;
  std::string intent;
  std::string action;
  std::string outcome;
  std::optional<std::vector<std::string>> files;  // A search gives neither this nor the next.
  std::optional<std::string> metadata_json;
  std::vector<std::string> tags;
  std::optional<std::string> machine;
  // The full length of each member that was shortened, in characters or in items.
  std::optional<std::map<std::string, uint64_t>> truncated;
  bool withheld = false;  // It holds a secret, so its text is empty.
};

struct HistoryPage : PageBase {
  std::vector<HistoryEntry> entries;
  std::string mode;  // "recency", "semantic", "lexical" or "entry".
  std::optional<uint64_t> omitted;
  std::optional<std::string> instruction;
  std::optional<uint64_t> indexed;  // In a search by meaning: how many of `entry_count` are.
  std::optional<uint64_t> entry_count;
  std::string workspace;
  int64_t pid = 0;
  std::optional<std::string> history_last_error;
};

struct ReadHistoryRequest {
  using Page = HistoryPage;
  static constexpr const char* kTool = "read_history";

  std::string query;
  std::optional<int64_t> limit;
  std::optional<int64_t> offset;
  std::string since;
  std::string machine;
  std::string entry_id;
  std::string workspace;
  std::string source;
  std::string cursor;  // Only an entry that is longer than a page has one.
};

}  // namespace fossick
