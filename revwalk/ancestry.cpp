#include "revwalk/ancestry.hpp"

namespace fossick {

// Releases the lock every kStepsPerStretch steps, so that a query about a recent commit need not
// wait for a query about an old one.
Result<bool> Ancestry::reaches(ObjectReader& reader, Commit::List tips, const Commit& commit) {
  constexpr size_t kStepsPerStretch = 16 * kKiB;
  while (true) {
    TRY(lock_within(reader.deadline(), mutex_));
    const Lock lock(mutex_, std::adopt_lock);
    // Move the walk out while it runs, so that an exception drops it instead of leaving it broken.
    std::unique_ptr<CommitWalk> walk = std::move(walk_);
    if (!walk) {
      walk = std::make_unique<CommitWalk>(WalkRules{table_});
      for (const Commit* tip : tips) walk->include(*tip);
    }
    // Only one query tries the shortcut, since many queries do better by sharing the walk. It also
    // needs a commit-graph: without one, WalkAhead speeds up the walk but not the shortcut.
    const auto may_take_shortcut = [&rules = walk->rules(), took_it = took_shortcut_] {
      return !took_it && rules.is_cheap();
    };
    const size_t goal = walk->listed().size() + kStepsPerStretch;
    const Status status = walk->advance(reader, [&] {
      return walk->has_reached(commit) || walk->listed().size() >= goal || may_take_shortcut();
    });
    walk_ = std::move(walk);
    TRY(status);
    if (walk_->has_reached(commit) || walk_->finished()) return walk_->has_reached(commit);
    if (may_take_shortcut() && shortcut_reaches(reader, *tips.front(), commit)) return true;
  }
}

// Searches depth-first: down the first parents to the commit's date, then side branches upwards.
bool Ancestry::shortcut_reaches(ObjectReader& reader, const Commit& tip, const Commit& commit) {
  took_shortcut_ = true;
  const Result<bool> found = Descendants(*table_, commit, commit.date()).include(reader, tip);
  return found.ok() && *found;
}

Descendants::Verdict& Descendants::verdict_of(const Commit& commit) {
  if (commit.index() >= verdicts_.size()) verdicts_.resize(2 * size_t{commit.index()} + 1);
  return verdicts_[commit.index()];
}

// A depth-first search, whose stack is the path from `commit` to the one being looked at.
Result<bool> Descendants::include(ObjectReader& reader, const Commit& commit) {
  if (path_.empty() || path_.front() != &commit) path_ = {&commit};
  while (verdict_of(commit) == Verdict::kUnknown) {
    const Commit& at = *path_.back();
    const bool is_slow_step = !at.is_loaded() || ++steps_ % kKiB == 0;
    if (path_.size() > verdicts_.size()) return own_ancestor(at);
    TRY(table_.load(reader, at));
    const Commit::List parents = at.date() < earliest_date_ ? Commit::List() : at.parents();
    const auto open = std::ranges::find_if(
        parents, [this](const Commit* parent) { return verdict_of(*parent) != Verdict::kNo; });
    if (open != parents.end() && verdict_of(**open) == Verdict::kUnknown) {
      path_.push_back(*open);
    } else {
      verdict_of(at) = open == parents.end() ? Verdict::kNo : Verdict::kYes;
      path_.pop_back();
    }
    if (is_slow_step) TRY(reader.deadline().check());
  }
  return verdict_of(commit) == Verdict::kYes;
}

}  // namespace fossick
