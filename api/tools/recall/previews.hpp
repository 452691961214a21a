#pragma once

#include "api/call/page_json.hpp"
#include "api/screen/screen.hpp"
#include "api/screen/served.hpp"
#include "fossick/tools/read_history.hpp"

namespace fossick {

void describe(auto& json, const HistoryEntry& entry) {
  json.field("id", entry.id);
  json.optional("distance", entry.distance);
  json.field("timestamp", entry.timestamp);
  json.field("intent", entry.intent);
  json.field("action", entry.action);
  json.field("outcome", entry.outcome);
  json.optional("files", entry.files);
  json.field("tags", entry.tags);
  describe_part(json, entry.metadata_json,
                [&json](const std::string& text) { json.field("metadata", RawJson{text}); });
  json.field("machine", entry.machine);
  json.optional("truncated", entry.truncated);
  json.optional("withheld", entry.withheld);
}

void describe(auto& json, const HistoryPage& page) {
  json.field("entries", page.entries);
  json.field("total", page.entries.size());
  json.field("mode", page.mode);
  json.optional("omitted", page.omitted);
  json.optional("instruction", page.instruction);
  json.optional("indexed", page.indexed);
  json.optional("entryCount", page.entry_count);
  json.field("workspace", page.workspace);
  json.field("pid", page.pid);
  json.optional("history_last_error", page.history_last_error);
  json.field("labels", page.labels);
  json.optional("nextCursor", page.next_cursor);
}

// Shortens the entries of a listing to previews. While the page's JSON passes `max_bytes`, the
// previews shrink, and then the last entries leave. `offset` is that of the first entry.
void fit_listing(Served<HistoryPage>& page, size_t max_bytes, size_t offset, const Screen& screen);

}  // namespace fossick
