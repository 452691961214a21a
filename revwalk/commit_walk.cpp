#include "revwalk/commit_walk.hpp"

namespace fossick {

void CommitWalk::set(const Commit& commit, Mark mark) {
  if (commit.index() >= marks_.size()) marks_.resize(commit.index() + commit.index() / 4 + 256);
  marks_[commit.index()] |= mark;
}

void CommitWalk::exclude(const Commit& from) {
  ends_.push_back(&from);
  set(from, kExcluded);
  include(from);
}

void CommitWalk::include(const Commit& tip) {
  if (has(tip, kQueued)) return;
  set(tip, kQueued);
  set(tip, kRead);
  queue_.push(tip);
}

Status CommitWalk::advance(ObjectReader& reader, FunctionRef<bool()> is_enough) {
  constexpr size_t kStepsPerReport = 8;
  while (!finished() && !is_enough()) {
    TRY(step(reader));
    if (++steps_ % kStepsPerReport != 0 || finished()) continue;
    if (is_worth_walking_ahead()) ahead_.report(reader, next(), steps_);
    TRY(reader.deadline().check());
  }
  if (finished()) ahead_.stop();
  return {};
}

// With Bloom filters, only listed commits are slow, so workers help only if enough are listed.
bool CommitWalk::is_worth_walking_ahead() const {
  constexpr size_t kCheapStepsPerListed = 40;
  return !rules_.filter || !rules_.table->graph().has_filters() ||
         listed_.size() * kCheapStepsPerListed > steps_;
}

Status CommitWalk::list(ObjectReader& reader, size_t count) {
  return advance(reader, [&] { return listed().size() >= count; });
}

bool CommitWalk::work_ahead(ObjectReader& reader) {
  const size_t goal = steps_ + std::clamp<size_t>(steps_ / 3, 16, 16 * kKiB);
  return reader.speculate([&](ObjectReader& speculative) {
    return advance(speculative, [&] { return steps_ >= goal; });
  });
}

// A step reads all that it needs before changing any state, so that a failed step can be retried.
Status CommitWalk::step(ObjectReader& reader) {
  if (ends_.empty()) return take_included(reader, next());
  for (const Commit* end : steps_ == 0 ? ends_ : Commit::List()) exclude_ancestors(*end);
  TRY(has(next(), kExcluded) ? take_excluded(reader, next()) : take_included(reader, next()));
  if (finished()) {
    for (std::vector<const Commit*>* commits : {&listed_, &taken_})
      std::erase_if(*commits, [this](const Commit* commit) { return has(*commit, kExcluded); });
    // A merge may differ only from parents that have turned out to be excluded. Its step has been
    // taken before, so it reads nothing.
    std::erase_if(listed_, [&](const Commit* commit) {
      if (!rules_.full_history || commit->parents().size() < 2) return false;
      const Result<WalkRules::Step> again = step_from(reader, *commit);
      return again.ok() && !again->listed;
    });
  }
  return {};
}

// On a sole line, commits that are not listed have no effect on the order of those that are.
bool CommitWalk::may_skip_from(const WalkRules::Step& step) const {
  return rules_.filter && queue_.empty() && step.followed.size() == 1 && ends_.empty() &&
         !rules_.keeps_graph && !rules_.full_history && rules_.earliest_date == 0 &&
         !has_reached(*step.followed.front());
}

Result<WalkRules::Step> CommitWalk::step_from(ObjectReader& reader, const Commit& commit) const {
  return rules_.step(reader, commit, [this](const Commit& parent) {
    return !has(parent, kExcluded) || std::ranges::contains(ends_, &parent);
  });
}

Status CommitWalk::take_included(ObjectReader& reader, const Commit& commit) {
  const WalkRules::Step step = TRY(step_from(reader, commit));
  queue_.pop();
  for (const Commit* parent : step.followed)
    include(may_skip_from(step) ? *rules_.filter->skip_unchanged(*rules_.table, parent) : *parent);
  if (step.listed) listed_.push_back(&commit);
  if (commit.at_shallow_cut()) cuts_.push_back(&commit);

  if (rules_.keeps_graph) taken_.push_back(&commit);
  if (ends_.empty() && !rules_.keeps_graph) return {};
  for (const Commit* parent : step.compared) set(*parent, kRead);
  if (step.simplified && commit.parents().size() > 1) sole_parent_[&commit] = step.followed.front();
  last_included_date_ = commit.date();
  return {};
}

Status CommitWalk::take_excluded(ObjectReader& reader, const Commit& commit) {
  for (const Commit* parent : commit.parents()) TRY(rules_.table->load(reader, *parent));
  queue_.pop();
  for (const Commit* parent : commit.parents()) {
    set(*parent, kExcluded);
    include(*parent);
    exclude_ancestors(*parent);
  }
  extra_steps_ = may_list_more() ? kExtraSteps : extra_steps_ - 1;
  if (extra_steps_ == 0) queue_ = {};
  return {};
}

bool CommitWalk::may_list_more() const {
  return !finished() && (next().date() >= last_included_date_ ||
                         queue_.any_of([this](const Commit& c) { return !has(c, kExcluded); }));
}

Commit::List CommitWalk::followed_from(const Commit& commit) const {
  const auto sole = sole_parent_.find(&commit);
  return sole == sole_parent_.end() ? commit.parents() : Commit::List(&sole->second, 1);
}

void CommitWalk::exclude_ancestors(const Commit& commit) {
  std::vector<const Commit*> pending;
  for (const Commit* child = &commit;; child = pending.back(), pending.pop_back()) {
    for (const Commit* parent : followed_from(*child)) {
      if (has(*parent, kExcluded)) continue;
      set(*parent, kExcluded);
      if (has(*parent, kRead)) pending.push_back(parent);
    }
    if (pending.empty()) return;
  }
}

bool CommitWalk::met_shallow_cut() const {
  return std::ranges::any_of(cuts_, [this](const Commit* cut) { return !has(*cut, kExcluded); });
}

size_t CommitWalk::memory() const {
  return vector_memory(marks_) + vector_memory(listed_) + vector_memory(taken_) +
         table_memory(sole_parent_) + (rules_.filter ? rules_.filter->memory() : 0);
}

}  // namespace fossick
