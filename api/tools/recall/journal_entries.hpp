#pragma once

#include <vector>

#include "api/tools/recall/entry_list.hpp"
#include "api/tools/recall/journal_parser.hpp"

namespace fossick {

// A journal's entries, as they were at one moment.
class JournalEntries final : public EntryList {
 public:
  JournalEntries(const std::vector<JournalEntry>& entries, const Screen& screen);

  // Keeps the entries whose text holds `text`, in any ASCII case.
  void keep_matching(std::string_view text);

  Result<size_t> load(Call& /*call*/, size_t /*count*/) override { return entries_.size(); }
  std::string timestamp(size_t index) const override { return entries_[index]->timestamp; }
  std::optional<std::string> machine(size_t index) const override {
    return entries_[index]->machine;
  }
  Result<Served<HistoryEntry>> entry(Call& /*call*/, size_t index) const override {
    return entries_[index];
  }
  // Finds the newest entry with that id.
  Answer<Served<HistoryEntry>> find(Call& call, std::string_view id) const override;
  size_t memory() const override { return EntryList::memory() + entry_bytes_; }

 private:
  Result<std::string> search_text(ObjectReader& reader, const Screen& screen,
                                  size_t index) const override;

  std::vector<Served<HistoryEntry>> entries_;
  size_t entry_bytes_ = 0;
};

// A Meta field's value: null if there is none, and {"_raw": text} if it is no JSON object.
Json metadata_of(const JournalEntry& entry);

}  // namespace fossick
