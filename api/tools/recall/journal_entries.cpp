#include "api/tools/recall/journal_entries.hpp"

#include "base/byte_search.hpp"

namespace fossick {
namespace {

// Screens the texts of one entry, and remembers whether any held a secret.
struct EntryScreen {
  const Screen& screen;
  bool found_secret = false;

  // Empty if it holds one.
  ServedText text(std::string stored) {
    std::optional<ServedText> served = screen.text(std::move(stored));
    found_secret |= !served;
    return std::move(served).value_or("");
  }

  // Each string is screened before it is escaped, which could hide a secret or a folder.
  // NOLINTNEXTLINE(misc-no-recursion): values nest no deeper than Json::kMaxDepth.
  void screen_strings(Json& value) {
    if (auto* string = value.get<std::string>()) *string = *text(*string);
    if (auto* items = value.get<Json::Array>()) {
      for (Json& item : *items) screen_strings(item);
    }
    if (auto* members = value.get<Json::Object>()) {
      for (auto& [key, member] : *members) {
        key = *text(key);
        screen_strings(member);
      }
    }
  }
};

Served<HistoryEntry> served_entry(const JournalEntry& stored, const Screen& screen) {
  // Lists were split at commas and spaces, so a secret that has one is looked for in the joined
  // list.
  EntryScreen serve{screen, screen.holds_secret(concat(
                                stored.meta.value_or(""), '\n', join(stored.files, ","), '\n',
                                join(stored.files, ", "), '\n', join(stored.tags, " ")))};
  Served<HistoryEntry> bare;
  bare[&HistoryEntry::id] = serve.text(stored.id);
  bare[&HistoryEntry::timestamp] = serve.text(stored.timestamp);
  if (stored.machine) bare[&HistoryEntry::machine] = serve.text(*stored.machine);
  bare[&HistoryEntry::files].present();

  Served<HistoryEntry> entry = bare;
  entry[&HistoryEntry::intent] = serve.text(stored.intent);
  entry[&HistoryEntry::action] = serve.text(stored.action);
  entry[&HistoryEntry::outcome] = serve.text(stored.outcome);
  for (const std::string& path : stored.files) {
    if (!screen.excludes(path)) entry[&HistoryEntry::files].present().push_back(serve.text(path));
  }
  for (const std::string& tag : stored.tags) entry[&HistoryEntry::tags].push_back(serve.text(tag));
  Json metadata = metadata_of(stored);
  serve.screen_strings(metadata);
  entry[&HistoryEntry::metadata_json] = serve.text(metadata.dump());
  if (!serve.found_secret) return entry;

  bare[&HistoryEntry::metadata_json] = "null";
  bare[&HistoryEntry::withheld] = true;
  return bare;
}

std::string text_of(const HistoryEntry& entry) {
  return concat(entry.intent, '\n', entry.action, '\n', entry.outcome, '\n', join(entry.tags, " "));
}

}  // namespace

Json metadata_of(const JournalEntry& entry) {
  if (!entry.meta) return {};
  Result<Json> parsed = Json::parse(*entry.meta);
  if (parsed.ok() && parsed->get<Json::Object>() != nullptr) return parsed.take();
  return Json().add("_raw", *entry.meta);
}

JournalEntries::JournalEntries(const std::vector<JournalEntry>& entries, const Screen& screen) {
  for (const JournalEntry& entry : entries) {
    // The text counts twice, since the journal's own bytes are kept too.
    entry_bytes_ += sizeof(HistoryEntry) +
                    2 * text_of(*entries_.emplace_back(served_entry(entry, screen))).size();
  }
}

void JournalEntries::keep_matching(std::string_view text) {
  std::erase_if(entries_, [needle = lower_case(text)](const Served<HistoryEntry>& entry) {
    return !contains(lower_case(text_of(*entry)), needle);
  });
}

Answer<Served<HistoryEntry>> JournalEntries::find(Call& call, std::string_view id) const {
  const auto entry =
      std::ranges::find(entries_, lower_case(id), [](const auto& each) { return each->id; });
  if (entry != entries_.end()) return *entry;
  return Failure(codes::kEntryMissing, "the journal has no entry ", call.screen.quote(id));
}

Result<std::string> JournalEntries::search_text(ObjectReader& /*reader*/, const Screen& /*screen*/,
                                                size_t index) const {
  return text_of(*entries_[index]);
}

}  // namespace fossick
