#include "api/tools/log_selection.hpp"

#include "api/tools/commits.hpp"
#include "base/byte_search.hpp"
#include "base/iso_date.hpp"

namespace fossick {

Result<std::unique_ptr<LogSelection>> LogSelection::open(Call& call, const Request& request) {
  const bool lists_most = !request.has("path") && !request.has("message");
  const auto paths = request.flag("follow") ? std::vector<std::string>() : request.texts("path");
  auto walk =
      TRY(open_walk(call, request, paths,
                    lists_most ? CommitTable::Summary::kKeep : CommitTable::Summary::kSkip));
  return std::make_unique<LogSelection>(std::move(walk), request, call.screen);
}

LogSelection::LogSelection(std::unique_ptr<CommitWalk> walk, const Request& request,
                           const Screen& screen)
    : screen_(screen), walk_(std::move(walk)), message_(request.text("message")) {
  if (const auto period = parse_iso_date(request.text("since"))) since_ = period->first;
  if (const auto period = parse_iso_date(request.text("until"))) until_ = period->last;
  if (request.flag("follow")) {
    trail_.emplace(walk_->route().table, request.text("path"), walk_->route().first_parent,
                   [&screen](std::string_view path) {
                     return screen.excludes(path) || screen.holds_secret(path);
                   });
  }
}

Status LogSelection::select(ObjectReader& reader, size_t count, bool expects_more) {
  while (commits_.size() < count) {
    if (examined_ == walk_->listed().size()) {
      if (walk_->finished()) break;
      TRY(walk_->list(reader, examined_ + count - commits_.size()));
      // Filters and summaries are worked out on all cores, which pays only for many commits at
      // once.
      const bool filters_drop_some = commits_.size() < examined_;
      if (filters_drop_some ||
          (expects_more && (walk_->route().filter || walk_->route().is_cheap())))
        walk_->work_ahead(reader);
    }
    TRY(examine_listed(reader, count));
  }
  return {};
}

bool LogSelection::is_in_period(const Commit& commit) const {
  return (!since_ || std::cmp_greater_equal(commit.date(), *since_)) &&
         (!until_ || std::cmp_less_equal(commit.date(), *until_));
}

// The filter sees only what history_commit would serve, so that it cannot spell out anything else.
Result<bool> LogSelection::has_message(ObjectReader& reader, const Commit& commit) const {
  const ServedMessage served = TRY(read_message(reader, commit.id(), screen_));
  if (!served.body || !served.note.subject) return false;
  return contains(concat(*served.note.subject, "\n\n", *served.body), message_);
}

// A failure counts only if it comes before `count` commits are selected.
Status LogSelection::examine_listed(ObjectReader& reader, size_t count) {
  const Commit::List rest = walk_->listed().subspan(examined_);
  const Commit::List batch =
      rest.first(std::min(rest.size(), std::clamp<size_t>(examined_, count, count + 4096)));
  if (trail_) trail_->prepare(reader, batch);
  std::vector<std::optional<bool>> verdicts(message_.empty() || trail_ ? 0 : batch.size());
  ObjectReader hurried = reader.fork(reader.deadline().halfway());
  std::ignore = hurried.for_each(verdicts.size(), 128, [&](ObjectReader& own, size_t i) -> Status {
    if (is_in_period(*batch[i])) verdicts[i] = TRY(has_message(own, *batch[i]));
    return {};
  });

  const auto examine = [&](size_t i) -> Status {
    const Commit& commit = *batch[i];
    const RenameTrail::Sighting sighting =
        trail_ ? TRY(trail_->visit(reader, commit)) : RenameTrail::Sighting();
    if ((trail_ && sighting.path == nullptr) || !is_in_period(commit)) return {};
    const std::optional<bool> verdict = verdicts.empty() ? std::nullopt : verdicts[i];
    if (!message_.empty() && !(verdict ? *verdict : TRY(has_message(reader, commit)))) return {};
    commits_.push_back(&commit);
    if (trail_) sightings_.push_back(sighting);
    return {};
  };
  for (size_t i = 0; i < batch.size(); ++i, ++examined_) {
    Status status = i % 256 == 255 ? reader.deadline().check() : Status();
    if (status.ok()) status = examine(i);
    if (!status.ok()) return commits_.size() < count ? status : Status();
  }
  return {};
}

size_t LogSelection::memory() const {
  return walk_->memory() + (trail_ ? trail_->memory() : 0) + vector_memory(commits_) +
         vector_memory(sightings_);
}

}  // namespace fossick
