#include "pickaxe/pickaxe.hpp"

#include <atomic>

#include "diffcore/rename_pairing.hpp"
#include "pickaxe/indexed_search.hpp"

namespace fossick {
namespace {

bool is_too_large(const std::optional<Error>& failure) {
  return failure && failure->kind() == ErrorKind::kOutputTooLarge;
}

Error given_up() { return Error(ErrorKind::kOutputTooLarge, "a newer commit is too large"); }

}  // namespace

Pickaxe::Pickaxe(CommitTable& table, BlobMatcher matcher, Settings settings)
    : table_(table),
      matcher_(std::move(matcher)),
      settings_(std::move(settings)),
      indexed_(table.history_index() == nullptr
                   ? nullptr
                   : std::make_unique<IndexedSearch>(table, matcher_, settings_)) {}

Pickaxe::~Pickaxe() = default;

Status Pickaxe::scan(ObjectReader& reader, Commit::List commits) {
  while (outcomes_.size() < commits.size()) {
    const size_t count = std::min(commits.size() - outcomes_.size(), max_batch_);
    pending_.resize(std::max(pending_.size(), count));
    const std::span<Pending> batch = std::span(pending_).first(count);
    Result<Outcomes> found = scan_batch(reader, commits.subspan(outcomes_.size(), count), batch);
    max_batch_ = found.ok() ? std::max(max_batch_, 2 * count) : (count + 1) / 2;
    std::ranges::move(TRY(std::move(found)), std::back_inserter(outcomes_));

    pending_.erase(pending_.begin(), pending_.begin() + std::ssize(batch));
    if (pending_.empty()) {
      pending_.shrink_to_fit();
      changes_ = ChangeTable();
    }
  }
  return {};
}

Status Pickaxe::rescan(ObjectReader& reader, Commit::List commits, size_t index) {
  Pending pending;
  outcomes_[index] =
      std::move(TRY(scan_batch(reader, commits.subspan(index, 1), {&pending, 1})).front());
  return {};
}

Result<Pickaxe::Outcomes> Pickaxe::scan_batch(ObjectReader& reader, Commit::List commits,
                                              std::span<Pending> batch) {
  if (!list_from_index(commits, batch)) TRY(list_batch(reader, commits, batch));
  for (const Pending& pending : batch) changes_.request(pending.changes);
  TRY(changes_.read(reader, matcher_));

  Outcomes outcomes(batch.size());
  reader.pool().for_each(batch.size(), 1024, [&](size_t i) {
    Outcome outcome = settle(batch[i]);
    if (outcome.matches.empty() && !outcome.skipped_a_change && !outcome.skipped_a_large_file &&
        !outcome.failure)
      return;
    size_t bytes = sizeof outcome + vector_memory(outcome.matches);
    for (const FileMatch& match : outcome.matches) bytes += match.change.path.capacity();
    outcome_bytes_ += bytes;
    outcomes[i] = std::make_unique<Outcome>(std::move(outcome));
  });
  if (!settings_.bars_renames) return outcomes;
  std::vector<size_t> matched;
  for (size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i] && !outcomes[i]->matches.empty()) matched.push_back(i);
  }
  TRY(reader.for_each(matched.size(), 1, [&](ObjectReader& own, size_t i) {
    Outcome& outcome = *outcomes[matched[i]];
    Status status = pair_renames(own, batch[matched[i]], outcome);
    if (status.ok() || status.error().is_interruption()) return status;
    outcome = {.failure = status.error()};
    return Status();
  }));
  return outcomes;
}

Status Pickaxe::pair_renames(ObjectReader& reader, const Pending& pending, Outcome& outcome) const {
  const auto has_both_sides = [](const Change& change) {
    return change.before.exists() && change.after.exists();
  };
  if (pending.changes.empty() ||
      std::ranges::all_of(outcome.matches, has_both_sides, &FileMatch::change))
    return {};
  std::vector<FileChange> changes;
  for (uint32_t number = pending.changes.begin; number < pending.changes.end; ++number) {
    const auto [before, after] = TRY(changes_.findings(number, matcher_));
    if (before.is_searched() && after.is_searched()) changes.push_back({changes_[number]});
  }
  TRY(RenamePairing(changes, settings_.bars_renames).run(reader));

  const std::vector<FileMatch> unpaired = std::exchange(outcome.matches, {});
  const auto match_at = [&unpaired](const std::string& path) {
    const auto found = std::ranges::lower_bound(
        unpaired, path, {}, [](const FileMatch& match) -> auto& { return match.change.path; });
    return found != unpaired.end() && found->change.path == path ? *found : FileMatch();
  };
  for (FileChange& change : changes) {
    const uint32_t before =
        match_at(change.old_path.empty() ? change.path : change.old_path).count_before;
    const uint32_t after = match_at(change.path).count_after;
    if (change.before.id != change.after.id && is_match(before, after))
      outcome.matches.push_back({std::move(change), before, after});
  }
  return {};
}

bool Pickaxe::is_match(uint32_t count_before, uint32_t count_after) const {
  return count_before != count_after || (settings_.matches_any_occurrence && count_after > 0);
}

// Returns true if that leaves no commit to be listed.
bool Pickaxe::list_from_index(Commit::List commits, std::span<Pending> batch) {
  bool lists_all = indexed_ != nullptr;
  for (size_t i = 0; indexed_ && i < batch.size(); ++i) {
    IndexedSearch::Plan plan;
    if (!batch[i].is_listed && !batch[i].interrupted && indexed_->plan(*commits[i], plan))
      batch[i] = {true, plan.skipped_a_change, changes_.add(plan.to_read), std::move(plan.matches)};
    lists_all &= batch[i].is_listed;
  }
  return lists_all;
}

Status Pickaxe::list_batch(ObjectReader& reader, Commit::List commits, std::span<Pending> batch) {
  constexpr size_t kGroup = ObjectReader::kPrefetchedAtOnce;
  const size_t groups = (batch.size() + kGroup - 1) / kGroup;
  // Neighbouring commits share most trees, so each thread takes a run of groups.
  const size_t run = std::clamp<size_t>(groups / 8, 1, 128);
  // No search gets past a commit with too many changes, and listing one is slow. Skip later groups.
  std::atomic<size_t> first_overflow = SIZE_MAX;
  return reader.for_each(groups, run, [&](ObjectReader& own, size_t number) -> Status {
    const size_t first = number * kGroup;
    const std::span<Pending> group = batch.subspan(first, std::min(kGroup, batch.size() - first));
    if (std::ranges::all_of(group, &Pending::is_listed)) return {};
    if (first > first_overflow) {
      for (Pending& pending : group) pending = {.is_listed = true, .failure = given_up()};
      return {};
    }
    TRY(list_group(own, commits.subspan(first, group.size()), group));
    if (std::ranges::any_of(group, is_too_large, &Pending::failure) && first < first_overflow) {
      first_overflow = first;
    }
    return {};
  });
}

Status Pickaxe::list_group(ObjectReader& reader, Commit::List commits, std::span<Pending> group) {
  std::vector<Listing> listings;
  std::vector<TreeDiff*> diffs;
  listings.reserve(group.size());
  for (size_t i = 0; i < group.size(); ++i) {
    const bool is_compared = commits[i]->parents().size() <= 1 || settings_.compares_merges;
    const TreePair trees =
        is_compared && !group[i].is_listed ? TRY(table_.trees_of(reader, *commits[i])) : TreePair();
    listings.push_back({TreeDiff(trees, settings_.paths, settings_.max_path_bytes)});
    if (group[i].interrupted)
      listings.back() = std::move(*std::exchange(group[i].interrupted, nullptr));
    diffs.push_back(&listings.back().diff);
  }
  std::vector<Status> statuses = finish_together(
      reader, diffs, [&](size_t i, std::string_view path, const Entry& before, const Entry& after) {
        if (settings_.is_skipped(path) || settings_.paths.hides(path)) {
          group[i].skipped_a_change = true;
        } else if (before.id != after.id) {
          listings[i].changes.push_back({std::string(path), before, after});
        }
      });
  while (statuses.size() < group.size()) statuses.emplace_back(given_up());

  Status outcome;
  const Lock guard(changes_lock_);
  for (size_t i = 0; i < group.size(); ++i) {
    if (group[i].is_listed) continue;
    if (statuses[i].ok()) {
      group[i].changes = changes_.add(listings[i].changes);
    } else if (statuses[i].error().is_interruption()) {
      group[i].interrupted = std::make_unique<Listing>(std::move(listings[i]));
      outcome = statuses[i];
    } else {
      group[i].failure = statuses[i].error();
    }
    group[i].is_listed = !group[i].interrupted;
  }
  return outcome;
}

Pickaxe::Outcome Pickaxe::settle(const Pending& pending) const {
  if (pending.failure) return {.failure = pending.failure};
  Outcome outcome{pending.known_matches, pending.skipped_a_change};
  for (uint32_t change = pending.changes.begin; change < pending.changes.end; ++change) {
    const Result<ChangeTable::Findings> findings = changes_.findings(change, matcher_);
    if (!findings.ok()) return {.failure = findings.error()};
    const auto& [before, after] = *findings;
    if (before.forbidden || after.forbidden) {
      outcome.skipped_a_change = true;
    } else if (before.too_slow || after.too_slow) {
      return {.failure = Error(ErrorKind::kObjectTooLarge,
                               "counting the pattern's matches on a long line takes too long")};
    } else if (before.too_large || after.too_large) {
      outcome.skipped_a_large_file = true;
    } else if (is_match(before.count, after.count)) {
      outcome.matches.push_back({{changes_[change]}, before.count, after.count});
    }
  }
  return outcome;
}

size_t Pickaxe::memory() const {
  return vector_memory(outcomes_) + outcome_bytes_ + changes_.memory() + vector_memory(pending_) +
         (indexed_ ? indexed_->memory() : 0);
}

}  // namespace fossick
