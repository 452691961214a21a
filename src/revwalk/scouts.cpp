#include "revwalk/scouts.hpp"

#include "base/scope_exit.hpp"
#include "revwalk/date_queue.hpp"

namespace fossick {
namespace {

constexpr size_t kSamplesPerStretch = 8;  // About 500 commits.

}  // namespace

Status Scouts::escort(ObjectReader& reader, const Route& route, const Commit& start,
                      FunctionRef<Status()> lead) {
  Status outcome;
  report(start);
  reader.pool().run(
      SIZE_MAX,
      [&] {
        const ScopeExit recall([this] { leader_ = nullptr; });
        outcome = lead();
      },
      [&] {
        ObjectReader own = reader.fork();
        scout(own, route);
      });
  return outcome;
}

void Scouts::scout(ObjectReader& reader, const Route& route) {
  // Where the pack offers nothing, as among loose commits, it may once the lead has moved on.
  constexpr std::chrono::microseconds kPause(200);
  while (leader_.load() != nullptr && !route.is_cheap()) {
    const std::optional<Stretch> stretch = claim_stretch(reader, route);
    if (!stretch || !walk(reader, route, *stretch).ok()) std::this_thread::sleep_for(kPause);
  }
}

// Stretches follow one another, but one in each round is left for the lead.
std::optional<Scouts::Stretch> Scouts::claim_stretch(ObjectReader& reader, const Route& route) {
  const std::lock_guard lock(mutex_);
  const Commit* leader = leader_.load();
  if (leader == nullptr) return std::nullopt;
  if (claimed_until_ == nullptr || claimed_until_->date() >= leader->date()) {
    claimed_until_ = leader;
    stretches_claimed_ = 0;
  }
  const bool leave_one = stretches_claimed_ % reader.pool().max_helpers() == 0;
  const size_t skipped = leave_one ? kSamplesPerStretch : 0;

  Stretch stretch;
  if (!leave_one) stretch.starts.push_back(claimed_until_);
  const auto samples =
      reader.sample_commits_after(claimed_until_->id(), skipped + kSamplesPerStretch);
  for (size_t i = leave_one ? skipped - 1 : 0; i < samples.size(); ++i) {
    const Result<const Commit*> sample = route.table->load(reader, samples[i], route.summary);
    if (sample.ok() && (*sample)->date() < claimed_until_->date())
      stretch.starts.push_back(*sample);
  }
  if (stretch.starts.size() < 2) return std::nullopt;
  stretch.end = claimed_until_ = stretch.starts.back();
  stretch.starts.pop_back();
  ++stretches_claimed_;
  return stretch;
}

Status Scouts::walk(ObjectReader& reader, const Route& route, const Stretch& stretch) {
  DateQueue queue;
  HashSet<const Commit*> seen(1024);
  const auto enqueue = [&](Commit::List commits) {
    for (const Commit* commit : commits) {
      if (commit->date() > stretch.end->date() && seen.insert(commit).second) queue.push(*commit);
    }
  };
  enqueue(stretch.starts);
  while (!queue.empty()) {
    const Commit& commit = queue.top();
    queue.pop();
    const Commit* leader = leader_.load(std::memory_order_acquire);
    if (leader == nullptr || leader->date() <= commit.date()) break;
    enqueue(TRY(route.step(reader, commit, [](const Commit&) { return true; })).followed);
  }
  return {};
}

}  // namespace fossick
