#pragma once

#include "api/tools/recall/commit_entries.hpp"
#include "api/tools/recall/journal_entries.hpp"
#include "api/tools/recall/journal_files.hpp"

namespace fossick {

// The entry lists that read_history has loaded, kept with their word indexes for later calls.
class EntryLists {
 public:
  Result<EntryList*> commits(Call& call);
  // The journal's list is reused until its files change.
  EntryList& journal(JournalFiles files, const Screen& screen);

  size_t memory() const;

 private:
  std::unique_ptr<CommitEntries> commits_;
  std::optional<JournalFiles> journal_files_;
  std::optional<JournalEntries> journal_;
};

}  // namespace fossick
