#pragma once

#include "api/tools/recall/commit_entries.hpp"
#include "api/tools/recall/journal_entries.hpp"
#include "api/tools/recall/journal_files.hpp"

namespace fossick {

// The entries that calls of read_history have read, with what they have worked out of them.
class EntryLists {
 public:
  Result<EntryList*> commits(Call& call);
  // It stays the same for as long as the files do.
  EntryList& journal(JournalFiles files, const Screen& screen);

  size_t memory() const;

 private:
  std::unique_ptr<CommitEntries> commits_;
  std::optional<JournalFiles> journal_files_;
  std::optional<JournalEntries> journal_;
};

}  // namespace fossick
