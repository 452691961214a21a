#include "api/tools/recall/journal_entries.hpp"

#include "base/byte_search.hpp"

namespace fossick {
namespace {

// Cleans texts in place, and remembers whether any held a secret.
struct EntryCleaner {
  const Screen& screen;
  bool found_secret = false;

  void clean(std::string& text) {
    found_secret |= screen.holds_secret(text);
    screen.clean(text);
  }

  // Recurses no deeper than Json::kMaxDepth.
  void clean(Json& value) {
    if (auto* text = value.get<std::string>()) clean(*text);
    if (auto* items = value.get<Json::Array>()) clean_each(*items);
    if (auto* members = value.get<Json::Object>()) {
      for (auto& [key, member] : *members) {
        clean(key);
        clean(member);
      }
    }
  }

  void clean_each(auto& list) {
    for (auto& each : list) clean(each);
  }
};

HistoryEntry served_entry(JournalEntry entry, const Screen& screen) {
  // A secret with a comma or a space in it lies in several items.
  EntryCleaner cleaner{screen, screen.holds_secret(concat(
                                   entry.meta.value_or(""), '\n', join(entry.files, ","), '\n',
                                   join(entry.files, ", "), '\n', join(entry.tags, " ")))};
  Json metadata = metadata_of(entry);
  cleaner.clean(metadata);
  std::erase_if(entry.files, [&screen](const std::string& path) { return screen.excludes(path); });
  cleaner.clean_each(entry.files);
  cleaner.clean_each(entry.tags);
  for (std::string* text :
       {&entry.id, &entry.timestamp, &entry.intent, &entry.action, &entry.outcome}) {
    cleaner.clean(*text);
  }
  if (entry.machine) cleaner.clean(*entry.machine);
  if (cleaner.found_secret) {
    return {.id = screen.serve(entry.id).value_or(""),
            .timestamp = screen.serve(entry.timestamp).value_or(""),
            .files = std::vector<std::string>(),
            .metadata_json = "null",
            .machine = entry.machine ? screen.serve(*entry.machine).value_or("") : entry.machine,
            .withheld = true};
  }
  return {.id = std::move(entry.id),
          .timestamp = std::move(entry.timestamp),
          .intent = std::move(entry.intent),
          .action = std::move(entry.action),
          .outcome = std::move(entry.outcome),
          .files = std::move(entry.files),
          .metadata_json = metadata.dump(),
          .tags = std::move(entry.tags),
          .machine = std::move(entry.machine)};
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
    // The files that the entry was read from are kept too.
    entry_bytes_ += sizeof(HistoryEntry) +
                    2 * text_of(entries_.emplace_back(served_entry(entry, screen))).size();
  }
}

void JournalEntries::keep_matching(std::string_view text) {
  std::erase_if(entries_, [needle = lower_case(text)](const HistoryEntry& entry) {
    return !contains(lower_case(text_of(entry)), needle);
  });
}

Answer<HistoryEntry> JournalEntries::find(Call& call, std::string_view id) const {
  const auto entry = std::ranges::find(entries_, lower_case(id), &HistoryEntry::id);
  if (entry != entries_.end()) return *entry;
  return Failure(codes::kEntryMissing, "the journal has no entry ", call.screen.quote(id));
}

Result<std::string> JournalEntries::search_text(ObjectReader& /*reader*/, const Screen& /*screen*/,
                                                size_t index) const {
  return text_of(entries_[index]);
}

}  // namespace fossick
