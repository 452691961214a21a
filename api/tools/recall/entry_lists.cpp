#include "api/tools/recall/entry_lists.hpp"

namespace fossick {

Result<EntryList*> EntryLists::commits(Call& call) {
  if (!commits_ || !commits_->is_of(call)) commits_ = TRY(CommitEntries::open(call));
  return commits_.get();
}

EntryList& EntryLists::journal(JournalFiles files, const Screen& screen) {
  if (!journal_ || journal_files_ != files) {
    journal_.emplace(files.entries(), screen);
    journal_files_ = std::move(files);
  }
  return *journal_;
}

size_t EntryLists::memory() const {
  return (commits_ ? commits_->memory() : 0) + (journal_ ? journal_->memory() : 0);
}

}  // namespace fossick
