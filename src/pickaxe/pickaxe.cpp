#include "pickaxe/pickaxe.hpp"

#include <atomic>

#include "diffcore/content.hpp"

namespace fossick {

Status Pickaxe::scan(ObjectReader& reader, Commit::List commits) {
  while (outcomes_.size() < commits.size()) {
    const size_t count = std::min(commits.size() - outcomes_.size(), max_batch_);
    pending_.resize(std::max(pending_.size(), count));
    const std::span<Pending> batch = std::span(pending_).first(count);
    const Status status = scan_batch(reader, commits.subspan(outcomes_.size(), count), batch);
    max_batch_ = status.ok() ? std::max(max_batch_, 2 * count) : (count + 1) / 2;
    TRY(status);

    for (Pending& pending : batch) outcomes_.push_back(keep(std::move(pending.outcome)));
    pending_.erase(pending_.begin(), pending_.begin() + std::ssize(batch));
    if (pending_.empty()) {
      pending_.shrink_to_fit();
      blobs_ = BlobFindings();
    }
  }
  return {};
}

Status Pickaxe::rescan(ObjectReader& reader, Commit::List commits, size_t index) {
  Pending pending;
  TRY(scan_batch(reader, commits.subspan(index, 1), {&pending, 1}));
  outcomes_[index] = keep(std::move(pending.outcome));
  return {};
}

Status Pickaxe::scan_batch(ObjectReader& reader, Commit::List commits, std::span<Pending> batch) {
  // Neighbouring commits share most trees, so each thread takes a run of them.
  const size_t run = std::clamp<size_t>(batch.size() / 16, 16, 512);
  std::atomic<size_t> first_overflow = SIZE_MAX;
  TRY(reader.for_each(batch.size(), run, [&](ObjectReader& own, size_t i) {
    if (batch[i].is_listed) return Status();
    batch[i] = {};
    // Finding that a list is too long is slow, and no search gets past the first such commit.
    Status status = i > first_overflow
                        ? Error(ErrorKind::kOutputTooLarge, "a newer commit is too large")
                        : list_changes(own, *commits[i], batch[i]);
    if (!status.ok()) {
      if (status.error().is_interruption()) return status;
      if (status.error().kind() == ErrorKind::kOutputTooLarge && i < first_overflow)
        first_overflow = i;
      batch[i] = {.outcome = {.failure = status.error()}};
    }
    batch[i].is_listed = true;
    return Status();
  }));
  TRY(count_blobs(reader, batch));
  reader.pool().for_each(batch.size(), 1024, [&](size_t i) { settle(batch[i]); });
  return {};
}

Status Pickaxe::list_changes(ObjectReader& reader, const Commit& commit, Pending& pending) const {
  if (commit.parents().size() > 1 && !settings_.compares_merges) return {};
  const TreePair trees = TRY(table_.trees_of(reader, commit));
  return visit_changes(reader, trees, settings_.paths, settings_.max_path_bytes,
                       [&](std::string_view path, const Entry& before, const Entry& after) {
                         if (settings_.is_skipped(path)) {
                           pending.outcome.skipped_a_change = true;
                         } else if (before.id != after.id) {
                           pending.changes.push_back({{std::string(path), before, after}});
                         }
                         return true;
                       });
}

Status Pickaxe::count_blobs(ObjectReader& reader, std::span<Pending> batch) {
  size_t count = 0;
  for (const Pending& pending : batch) count += pending.changes.size();
  // Most versions are one change's new side and another's old.
  if (blobs_.empty()) blobs_ = BlobFindings(count + count / 8);
  for (Pending& pending : batch) {
    for (auto& [change, before, after] : pending.changes) {
      if (change.after.is_blob()) after = blobs_.request(change.after.id);
      if (change.before.is_blob()) before = blobs_.request(change.before.id);
    }
  }
  return blobs_.read(reader, matcher_);
}

Result<BlobMatcher::Finding> Pickaxe::finding_of(const Entry& entry, uint32_t blob) const {
  if (entry.is_blob()) return blobs_[blob];
  if (!entry.exists()) return BlobMatcher::Finding();
  return matcher_.match({.wanted = 0, .bytes = submodule_text(entry.id)});
}

void Pickaxe::settle(Pending& pending) const {
  Outcome& outcome = pending.outcome;
  for (auto& [change, old_blob, new_blob] : std::exchange(pending.changes, {})) {
    const auto before = finding_of(change.before, old_blob);
    const auto after = finding_of(change.after, new_blob);
    if (!before.ok() || !after.ok()) {
      outcome = {.failure = before.ok() ? after.error() : before.error()};
      return;
    }
    if (before->forbidden || after->forbidden) {
      outcome.skipped_a_change = true;
    } else if (before->count != after->count ||
               (settings_.matches_any_occurrence && after->count > 0)) {
      outcome.matches.push_back({std::move(change), before->count, after->count});
    }
  }
}

std::unique_ptr<Pickaxe::Outcome> Pickaxe::keep(Outcome outcome) {
  if (outcome.matches.empty() && !outcome.skipped_a_change && !outcome.failure) return nullptr;
  outcome_bytes_ += sizeof outcome + vector_memory(outcome.matches);
  for (const FileMatch& match : outcome.matches) outcome_bytes_ += match.change.path.capacity();
  return std::make_unique<Outcome>(std::move(outcome));
}

size_t Pickaxe::memory() const {
  // A pending commit has about two changes.
  return vector_memory(outcomes_) + outcome_bytes_ + blobs_.memory() +
         pending_.capacity() * (sizeof(Pending) + 2 * sizeof(PendingChange));
}

}  // namespace fossick
