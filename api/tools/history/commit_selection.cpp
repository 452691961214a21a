#include "api/tools/history/commit_selection.hpp"

#include <ranges>

#include "base/iso_date.hpp"
#include "revwalk/topological_order.hpp"

namespace fossick {
namespace {

bool is_never_followed(const Screen& screen, std::string_view path) {
  return screen.hides_content(path) || screen.holds_secret(path);
}

}  // namespace

void follow_in(ChangeList::Settings& settings, RenameFollower::PathAtCommit followed) {
  if (followed.path == nullptr) return;
  settings.paths = {*followed.path};
  settings.are_pathspecs = false;
  settings.source = followed.source;
}

CommitSelection::CommitSelection(const Call& call, const WalkRequest& request)
    : request_(request),
      screen_(call.screen),
      limits_(call.limits),
      commits_(call.commits),
      skipped_(static_cast<size_t>(request.skip.value_or(0))),
      most_passed_(skipped_ + static_cast<size_t>(request.take.value_or(INT64_MAX))) {
  if (const auto period = parse_iso_date(request.since)) since_ = period->first;
  if (const auto period = parse_iso_date(request.until)) until_ = period->last;
  if (request.follow) {
    follower_.emplace(call.commits->table(), request.paths.front(), request.first_parent,
                      std::bind_front(is_never_followed, std::cref(screen_)),
                      request.follows_as_git);
  }
}

Answer<std::unique_ptr<CommitSelection>> CommitSelection::open(Call& call,
                                                               const WalkRequest& request,
                                                               Settings settings) {
  auto selection = std::make_unique<CommitSelection>(call, request);
  selection->checks_status_ = settings.checks_status && !request.status.empty();
  selection->texts_ = TRY(TextFilter::open(call, request));

  // The walk inflates commits anyway, so the inspector takes from them what most will need.
  const bool is_mostly_unserved = !request.order.empty() && request.max_count < INT64_MAX;
  WalkRules rules;
  if (selection->texts_) {
    rules.inspector.inspect = std::bind_front(&TextFilter::inspect, selection->texts_);
  } else if (request.paths.empty() && !is_mostly_unserved) {
    rules.inspector = std::move(settings.inspector);
  }
  rules.inspector.wants_all = rules.inspector.inspect && request.paths.empty() &&
                              request.since.empty() && request.until.empty();
  if (settings.lines) {
    selection->lines_.emplace(call.commits->table(), *settings.lines, request.first_parent,
                              std::bind_front(is_never_followed, std::cref(call.screen)));
  } else if (!request.paths.empty() && !request.follow) {
    rules.filter =
        std::make_shared<PathFilter>(*call.commits->table(), request.select_paths(call.screen));
  }
  selection->walk_ = TRY(request.open(call, std::move(rules)));
  if (request.no_walk) TRY(selection->list_named(call));
  return selection;
}

Status CommitSelection::list_named(Call& call) {
  ordered_.emplace();
  for (const std::string& revision : request_.revisions) {
    const Commit& commit = *TRY(call.load(trim_start(revision, "^")));
    if (TRY(walk_->rules().step(call.reader, commit, [](const Commit&) { return true; })).listed)
      ordered_->push_back(&commit);
  }
  return {};
}

Result<std::vector<const Commit*>> CommitSelection::parents_of(ObjectReader& reader,
                                                               const Commit& commit,
                                                               bool only_selected) {
  std::vector<const Commit*> parents;
  for (const Commit* parent : walk_->followed_from(commit)) {
    const bool is_followed = !request_.first_parent || parent == commit.parents().front();
    while (is_followed && parent != nullptr && hidden_.contains(parent))
      parent =
          walk_->followed_from(*parent).empty() ? nullptr : walk_->followed_from(*parent).front();
    if (parent == nullptr || std::ranges::contains(parents, parent)) continue;
    if (!only_selected ||
        (is_followed && !walk_->has_excluded(*parent) && TRY(accepts(reader, *parent))))
      parents.push_back(parent);
  }
  return parents;
}

Commit::List CommitSelection::commits() const {
  if (request_.reverse && !is_reversed_) return {};
  return selected_;
}

RenameFollower::PathAtCommit CommitSelection::followed_path(size_t index) const {
  return follower_ ? followed_paths_[index] : RenameFollower::PathAtCommit();
}

Status CommitSelection::select(ObjectReader& reader, size_t count, bool expects_more) {
  count = std::min({request_.reverse ? SIZE_MAX : count, request_.max_count, SIZE_MAX / 2});
  while (selected_.size() < count && !is_cut_short()) {
    if (examined_ == listed().size()) TRY(list_more(reader, count, expects_more));
    if (lines_ && lines_->has_ended() && selected_.size() == line_changes_.size())
      examined_ = listed().size();
    if (examined_ == listed().size()) break;
    TRY(examine_listed(reader, count));
  }
  if (request_.reverse && !std::exchange(is_reversed_, true)) {
    std::ranges::reverse(selected_);
    std::ranges::reverse(followed_paths_);
  }
  return {};
}

Status CommitSelection::list_more(ObjectReader& reader, size_t count, bool expects_more) {
  if (ordered_) return {};
  if (!request_.order.empty()) {
    TRY(walk_->list(reader, SIZE_MAX));
    const CommitOrder order =
        request_.order == "date" ? CommitOrder::kByDate : CommitOrder::kByLine;
    ordered_ = request_.order == "walk" ? std::vector(std::from_range, walk_->listed())
                                        : topological_order(*walk_, order);
    if (walk_->rules().filter) {
      for (const Commit* commit : walk_->taken()) {
        if (commit->date() >= walk_->rules().earliest_date) hidden_.insert(commit);
      }
      for (const Commit* commit : walk_->listed()) hidden_.erase(commit);
    }
    return {};
  }
  TRY(walk_->list(reader, examined_ + std::min(count - selected_.size(), most_passed_ - passed_)));
  // Filters and summaries are worked out on all cores, which pays only for many commits at once.
  const bool filters_drop_some = selected_.size() < examined_;
  const bool lacks_summaries = walk_->rules().filter || walk_->rules().is_cheap();
  if (filters_drop_some || (expects_more && lacks_summaries)) walk_->work_ahead(reader);
  return {};
}

// A merge has no changes of its own, unless only first parents are followed.
Result<bool> CommitSelection::has_asked_status(ObjectReader& reader, const Commit& commit,
                                               RenameFollower::PathAtCommit followed) {
  if (commit.parents().size() > 1 && !request_.first_parent) return request_.keeps_merges;
  std::atomic<Verdict>& verdict = status_verdicts_[commit.index()];
  if (verdict == Verdict::kUnknown) {
    ChangeList::Settings settings = request_.change_settings();
    follow_in(settings, followed);
    const auto list = TRY(
        ChangeList::of_commit(reader, *commits_, screen_, limits_, commit, std::move(settings)));
    TRY(list->prepare(reader));
    verdict = list->changes().empty() ? Verdict::kRejected : Verdict::kAccepted;
  }
  return verdict == Verdict::kAccepted;
}

Result<bool> CommitSelection::accepts(ObjectReader& reader, const Commit& commit) {
  if ((since_ && std::cmp_less(commit.date(), *since_)) ||
      (until_ && std::cmp_greater(commit.date(), *until_)))
    return false;
  if (!request_.merges.empty() && (commit.parents().size() > 1) != (request_.merges == "only"))
    return false;
  if (std::cmp_less(commit.parents().size(), request_.min_parents.value_or(0)) ||
      std::cmp_greater(commit.parents().size(), request_.max_parents.value_or(INT64_MAX)))
    return false;
  return !texts_ || TRY(texts_->accepts(reader, commit));
}

Status CommitSelection::prepare(ObjectReader& reader, Commit::List batch) {
  if (follower_) return follower_->prepare(reader, batch);
  if (lines_) return {};
  return reader.for_each(texts_ || checks_status_ ? batch.size() : 0, checks_status_ ? 32 : 128,
                         [&](ObjectReader& own, size_t i) -> Status {
                           if (TRY(accepts(own, *batch[i])) && checks_status_)
                             TRY(has_asked_status(own, *batch[i], {}));
                           return {};
                         });
}

Status CommitSelection::examine(ObjectReader& reader, const Commit& commit) {
  if (follower_ && !request_.follows_as_git &&
      TRY(follower_->visit(reader, commit)).path == nullptr)
    return {};
  if (lines_ && !line_changes_.contains(&commit)) {
    std::vector<LineChange> changes = TRY(lines_->visit(reader, commit));
    if (changes.empty()) return {};
    line_changes_.emplace(&commit, std::move(changes));
  }
  saw_a_change_ = true;
  if (!TRY(accepts(reader, commit))) return {};
  if (passed_ >= skipped_) {
    const auto followed =
        follower_ ? TRY(follower_->visit(reader, commit)) : RenameFollower::PathAtCommit();
    if ((!follower_ || followed.path != nullptr) &&
        (!checks_status_ || TRY(has_asked_status(reader, commit, followed)))) {
      selected_.push_back(&commit);
      if (follower_) followed_paths_.push_back(followed);
    }
  }
  ++passed_;
  return {};
}

// A failure counts only if it comes before `count` commits are selected.
Status CommitSelection::examine_listed(ObjectReader& reader, size_t count) {
  const Commit::List rest = listed().subspan(examined_);
  const Commit::List batch =
      rest.first(std::min(rest.size(), std::clamp(examined_, count, count + 4 * kKiB)));
  reader.speculate([&](ObjectReader& speculative) { return prepare(speculative, batch); });
  for (const Commit* commit : batch) {
    if (is_cut_short()) break;
    Status status = examine(reader, *commit);
    if (status.ok() && ++examined_ % 256 == 0) status = reader.deadline().check();
    if (!status.ok()) return selected_.size() < count ? status : Status();
  }
  return {};
}

size_t CommitSelection::memory() const {
  return walk_->memory() + (follower_ ? follower_->memory() : 0) + (texts_ ? texts_->memory() : 0) +
         (lines_ ? lines_->memory() + line_changes_.size() * 2 * sizeof(LineChange) : 0) +
         status_verdicts_.memory() + table_memory(hidden_) +
         (ordered_ ? vector_memory(*ordered_) : 0) + vector_memory(selected_) +
         vector_memory(followed_paths_);
}

}  // namespace fossick
