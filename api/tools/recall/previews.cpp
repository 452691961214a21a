#include "api/tools/recall/previews.hpp"

#include "api/call/reply_json.hpp"

namespace fossick {
namespace {

struct PreviewSize {
  size_t outcome;  // In characters. Intent and action have half, and metadata as many.
  size_t items;
};

bool begins_character(char byte) { return (byte & 0xc0) != 0x80; }

void note_length(HistoryEntry& entry, const char* member, size_t length) {
  if (!entry.truncated) entry.truncated.emplace();
  entry.truncated->emplace(member, length);  // The first, which is the full one, stays.
}

void shorten(HistoryEntry& entry, const char* member, std::string& text, size_t max_characters) {
  const auto length = static_cast<size_t>(std::ranges::count_if(text, begins_character));
  if (length <= max_characters) return;
  note_length(entry, member, length);
  const auto is_surplus = [&](char byte) {
    return begins_character(byte) && max_characters-- == 0;
  };
  text.erase(std::ranges::find_if(text, is_surplus), text.end());
}

void shorten(HistoryEntry& entry, const char* member, std::vector<std::string>& items,
             PreviewSize size) {
  // An item is never cut, so the list ends before one that is absurdly long.
  const auto long_item = std::ranges::find_if(
      items, [&size](const std::string& item) { return item.size() > 4 * size.outcome; });
  const size_t kept = std::min(size.items, static_cast<size_t>(long_item - items.begin()));
  if (kept == items.size()) return;
  note_length(entry, member, items.size());
  items.resize(kept);
}

void shorten(HistoryEntry& entry, PreviewSize size) {
  shorten(entry, "intent", entry.intent, size.outcome / 2);
  shorten(entry, "action", entry.action, size.outcome / 2);
  shorten(entry, "outcome", entry.outcome, size.outcome);
  shorten(entry, "timestamp", entry.timestamp, size.outcome);
  shorten(entry, "tags", entry.tags, size);
  if (entry.files) shorten(entry, "files", *entry.files, size);
  if (entry.metadata_json) {
    const size_t bytes = entry.metadata_json->size();
    shorten(entry, "metadata", *entry.metadata_json, 2 * size.outcome);
    if (entry.metadata_json->size() < bytes) entry.metadata_json = "null";
  }
}

}  // namespace

void fit_listing(HistoryPage& page, size_t max_bytes, size_t offset) {
  const auto is_shortened = [](const HistoryEntry& entry) { return entry.truncated.has_value(); };
  const std::string given = page.instruction ? *page.instruction + ' ' : "";
  const std::string whole = given + "Pass an id as entry_id to read that entry whole.";
  for (const PreviewSize size : {PreviewSize{600, 20}, {300, 10}, {160, 5}}) {
    for (HistoryEntry& entry : page.entries) shorten(entry, size);
    if (std::ranges::any_of(page.entries, is_shortened)) page.instruction = whole;
    if (!page.omitted && json_size(page) <= max_bytes) return;
  }
  // Each entry is measured once, so that a long listing takes linear time.
  const size_t asked = page.entries.size() + page.omitted.value_or(0);
  std::vector<HistoryEntry> entries = std::exchange(page.entries, {});
  const auto say_what_is_omitted = [&](size_t shown) {
    page.omitted = asked - shown;
    page.instruction =
        concat(whole, " To read the omitted entries, call again with offset ", offset + shown, '.');
  };
  constexpr size_t kRoomForDigits = 20;
  say_what_is_omitted(0);
  size_t bytes = json_size(page) + kRoomForDigits;
  for (HistoryEntry& entry : entries) {
    bytes += json_size(entry) + 1;
    if (bytes > max_bytes && !page.entries.empty()) break;
    page.entries.push_back(std::move(entry));
  }
  say_what_is_omitted(page.entries.size());
}

void fit_whole_entry(HistoryPage& page, size_t max_bytes) {
  HistoryEntry& entry = page.entries.front();
  // Lists give way first, since the text is what an entry is opened for.
  for (PreviewSize size{max_bytes, max_bytes}; size.outcome > 0 && json_size(page) > max_bytes;) {
    size_t& bound = size.items > 20 ? size.items : size.outcome;
    bound = bound * 7 / 8;
    shorten(entry, size);
    page.instruction =
        "The entry is longer than a page. history_commit gives all of a commit; for a journal, the "
        "host must raise responseMaxBytes.";
  }
}

}  // namespace fossick
