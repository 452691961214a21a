#include "api/tools/history/log_selection.hpp"

#include "base/iso_date.hpp"

namespace fossick {

LogSelection::LogSelection(const Call& call, const LogRequest& request) {
  if (const auto period = parse_iso_date(request.since)) since_ = period->first;
  if (const auto period = parse_iso_date(request.until)) until_ = period->last;
  if (!request.message.empty())
    message_ = std::make_shared<MessageFilter>(request.message, call.screen);
  if (request.follow) {
    follower_.emplace(call.commits->table(), request.path, request.first_parent,
                      [&screen = call.screen](std::string_view path) {
                        return screen.excludes(path) || screen.holds_secret(path);
                      });
  }
}

Status LogSelection::start_walk(Call& call, WalkRequest walk) {
  // The walk inflates commits anyway, so the inspector takes from them what most will need.
  CommitInspector inspector;
  if (message_) {
    inspector.inspect = [filter = message_](const Commit& commit, std::string_view bytes) {
      filter->inspect(commit, bytes);
    };
  } else if (walk.paths.empty()) {
    inspector = call.commits->table()->summary_keeper();
  }
  inspector.wants_all = walk.paths.empty() && !since_ && !until_;
  if (follower_) walk.paths.clear();  // The follower chooses the commits instead.
  walk_ = TRY(walk.open(call, std::move(inspector)));
  return {};
}

Status LogSelection::select(ObjectReader& reader, size_t count, bool expects_more) {
  while (commits_.size() < count) {
    if (examined_ == walk_->listed().size()) {
      if (walk_->finished()) break;
      TRY(walk_->list(reader, examined_ + count - commits_.size()));
      // Filters and summaries are worked out on all cores, which pays only for many commits at
      // once.
      const bool filters_drop_some = commits_.size() < examined_;
      const bool lacks_summaries = walk_->rules().filter || walk_->rules().is_cheap();
      if (filters_drop_some || (expects_more && lacks_summaries)) walk_->work_ahead(reader);
    }
    TRY(examine_listed(reader, count));
  }
  return {};
}

bool LogSelection::is_in_period(const Commit& commit) const {
  return (!since_ || std::cmp_greater_equal(commit.date(), *since_)) &&
         (!until_ || std::cmp_less_equal(commit.date(), *until_));
}

Status LogSelection::prepare(ObjectReader& reader, Commit::List batch) {
  if (follower_) return follower_->prepare(reader, batch);
  return reader.for_each(message_ ? batch.size() : 0, 128,
                         [&](ObjectReader& own, size_t i) -> Status {
                           if (is_in_period(*batch[i])) TRY(message_->accepts(own, *batch[i]));
                           return {};
                         });
}

Status LogSelection::examine(ObjectReader& reader, const Commit& commit) {
  const RenameFollower::PathAtCommit followed =
      follower_ ? TRY(follower_->visit(reader, commit)) : RenameFollower::PathAtCommit();
  if (follower_ && followed.path == nullptr) return {};
  saw_a_change_ = true;
  if (!is_in_period(commit)) return {};
  if (message_ && !TRY(message_->accepts(reader, commit))) return {};
  commits_.push_back(&commit);
  if (follower_) followed_paths_.push_back(followed);
  return {};
}

// A failure counts only if it comes before `count` commits are selected.
Status LogSelection::examine_listed(ObjectReader& reader, size_t count) {
  const Commit::List rest = walk_->listed().subspan(examined_);
  const Commit::List batch =
      rest.first(std::min(rest.size(), std::clamp(examined_, count, count + 4 * kKiB)));
  reader.speculate([&](ObjectReader& speculative) { return prepare(speculative, batch); });
  for (const Commit* commit : batch) {
    Status status = examine(reader, *commit);
    if (status.ok() && ++examined_ % 256 == 0) status = reader.deadline().check();
    if (!status.ok()) return commits_.size() < count ? status : Status();
  }
  return {};
}

size_t LogSelection::memory() const {
  return walk_->memory() + (follower_ ? follower_->memory() : 0) +
         (message_ ? message_->memory() : 0) + vector_memory(commits_) +
         vector_memory(followed_paths_);
}

}  // namespace fossick
