#include "diffcore/rename_pairing.hpp"

#include "diffcore/similarity.hpp"

namespace fossick {

RenamePairing::RenamePairing(std::vector<FileChange>& changes,
                             FunctionRef<bool(std::string_view)> is_barred, uint32_t least_score)
    : changes_(changes) {
  std::vector<RenameCandidate> deleted;
  std::vector<RenameCandidate> added;
  for (FileChange& change : changes) {
    if (change.before.exists() == change.after.exists() || is_barred(change.path)) continue;
    if (change.before.exists()) {
      deleted.push_back({change.path, change.before});
      deletions_.push_back(&change);
    } else {
      added.push_back({change.path, change.after});
      additions_.push_back(&change);
    }
  }
  search_.emplace(std::move(deleted), std::move(added), least_score);
}

Status RenamePairing::run(ObjectReader& reader) {
  if (deletions_.empty() || additions_.empty()) return {};
  for (const Rename& rename : TRY(search_->run(reader))) {
    FileChange& change = *additions_[rename.destination];
    change.old_path = deletions_[rename.source]->path;
    change.before = std::exchange(deletions_[rename.source]->before, {});
    // A file that only moved has no changed line.
    if (change.lines) change.lines = ChangedLines{.is_binary = change.lines->is_binary};
    if (change.before.id != change.after.id) change.lines.reset();
    change.similarity_percent = rename.score * 100 / kFullScore;
  }
  std::erase_if(changes_, [](const FileChange& change) {
    return !change.before.exists() && !change.after.exists();
  });
  return {};
}

}  // namespace fossick
