#include "api/tools/recall/previews.hpp"

#include "base/utf8.hpp"

namespace fossick {
namespace {

struct PreviewSize {
  size_t outcome;  // In characters. Intent and action have half, and metadata as many.
  size_t items;
};

using Preview = ServedRef<HistoryEntry>;

// Notes a member's length before it is cut. A later note of the same member is ignored.
void note_length(Preview entry, const ServedText& member, size_t length) {
  entry[&HistoryEntry::truncated].present().insert(member, length);
}

void shorten(Preview entry, const ServedText& member, ServedRef<std::string> text,
             size_t max_characters) {
  const auto length = static_cast<size_t>(std::ranges::count_if(*text, begins_utf8_character));
  if (length <= max_characters) return;
  note_length(entry, member, length);
  const auto is_surplus = [&](char byte) {
    return begins_utf8_character(byte) && max_characters-- == 0;
  };
  text.truncate(static_cast<size_t>(std::ranges::find_if(*text, is_surplus) - text->begin()));
}

void shorten(Preview entry, const ServedText& member, ServedRef<std::vector<std::string>> items,
             PreviewSize size) {
  // An item is never cut, so the list ends before one that is absurdly long.
  const auto long_item = std::ranges::find_if(
      *items, [&size](const std::string& item) { return item.size() > 4 * size.outcome; });
  const size_t kept = std::min(size.items, static_cast<size_t>(long_item - items->begin()));
  if (kept == items->size()) return;
  note_length(entry, member, items->size());
  items.truncate(kept);
}

void shorten(Preview entry, PreviewSize size) {
  shorten(entry, "intent", entry[&HistoryEntry::intent], size.outcome / 2);
  shorten(entry, "action", entry[&HistoryEntry::action], size.outcome / 2);
  shorten(entry, "outcome", entry[&HistoryEntry::outcome], size.outcome);
  shorten(entry, "timestamp", entry[&HistoryEntry::timestamp], size.outcome);
  shorten(entry, "tags", entry[&HistoryEntry::tags], size);
  if (entry->files) shorten(entry, "files", entry[&HistoryEntry::files].present(), size);
  if (entry->metadata_json) {
    const auto metadata = entry[&HistoryEntry::metadata_json].present();
    const size_t bytes = metadata->size();
    shorten(entry, "metadata", metadata, 2 * size.outcome);
    if (metadata->size() < bytes) metadata = "null";
  }
}

}  // namespace

void fit_listing(Served<HistoryPage>& page, size_t max_bytes, size_t offset, const Screen& screen) {
  const auto is_shortened = [](const HistoryEntry& entry) { return entry.truncated.has_value(); };
  const auto entries = page[&HistoryPage::entries];
  const std::string given = page->instruction ? *page->instruction + ' ' : "";
  const std::string whole = given + "Pass an id as entry_id to read that entry whole.";
  for (const PreviewSize size : {PreviewSize{600, 20}, {300, 10}, {160, 5}}) {
    for (size_t i = 0; i < entries->size(); ++i) shorten(entries.at(i), size);
    if (std::ranges::any_of(*entries, is_shortened))
      page[&HistoryPage::instruction] = screen.text(whole);
    if (!page->omitted && json_size(*page) <= max_bytes) return;
  }
  // Each entry is measured once, so that a long listing takes linear time.
  const size_t asked = entries->size() + page->omitted.value_or(0);
  const auto say_what_is_omitted = [&](size_t shown) {
    page[&HistoryPage::omitted] = asked - shown;
    page[&HistoryPage::instruction] = screen.text(concat(
        whole, " To read the omitted entries, call again with offset ", offset + shown, '.'));
  };
  constexpr size_t kRoomForDigits = 20;
  say_what_is_omitted(0);
  size_t bytes = json_size(*page) - json_size(*entries) + json_size(Json::Array()) + kRoomForDigits;
  size_t shown = 0;
  for (const HistoryEntry& entry : *entries) {
    bytes += json_size(entry) + 1;
    if (bytes > max_bytes && shown > 0) break;
    ++shown;
  }
  entries.truncate(shown);
  say_what_is_omitted(shown);
}

}  // namespace fossick
