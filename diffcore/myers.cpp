#include "diffcore/myers.hpp"

#include <algorithm>
#include <optional>

#include "diffcore/reduce.hpp"

namespace fossick {
inline namespace myers_parts {

using Index = std::ptrdiff_t;
using Sequence = std::span<const uint32_t>;

constexpr Index kLongRun = 20;
constexpr Index kCheapRounds = 256;

// A part of the edit graph: x runs along `before`, and y along `after`.
struct Box {
  Sequence before;
  Sequence after;
  bool exact = false;  // Find a shortest script, without the heuristics.

  Index width() const { return std::ssize(before); }
  Index height() const { return std::ssize(after); }
};

struct Point {
  Index x = 0;
  Index y = 0;

  Index progress() const { return x + y; }
};

struct Split {
  Point at;
  bool first_exact = true;
  bool second_exact = true;
};

// How far the search from one corner has come on each diagonal k = x - y. The backward search is
// the forward search on the box rotated by 180 degrees, so each counts from its own corner.
template <bool kForward>
class Frontier {
 public:
  // `storage` has room for width + height + 3 values.
  Frontier(const Box& box, std::vector<Index>& storage)
      : box_(box), reach_(storage.data() + box.height() + 1) {
    reach_[0] = 0;
  }

  uint64_t diagonal_count() const { return static_cast<uint64_t>(high_ - low_) / 2 + 1; }
  bool saw_long_run() const { return saw_long_run_; }

  // True if this frontier has passed a point of the opposite one.
  bool meets(Point opposite) const {
    const Point own = turned(opposite);
    const Index k = own.x - own.y;
    return k >= low_ && k <= high_ && reach_[k] >= own.x;
  }

  // Extends each diagonal by one edit. Stops at the first new point that meets `other`.
  template <bool kMayMeet>
  std::optional<Split> sweep(const Frontier<!kForward> other) {
    widen();
    const Frontier fixed = *this;  // A local copy: the compiler knows that no store changes it.
    Index* const reach = reach_;
    Index longest_run = 0;
    for (Index k = fixed.first_diagonal(); k >= fixed.low_ && k <= fixed.high_; k += kStep) {
      const Index start = std::max(reach[k - 1] + 1, reach[k + 1]);
      const Index end = std::min(fixed.box_.width(), fixed.box_.height() + k);
      Index x = start;
      while (x < end && fixed.equal_at(x, x - k)) ++x;
      longest_run = std::max(longest_run, x - start);
      reach[k] = x;
      if (kMayMeet && other.meets({x, x - k})) return Split{in_box({x, x - k})};
    }
    saw_long_run_ = longest_run > kLongRun;
    return std::nullopt;
  }

  // Splits at the furthest end of a long run of equal lines, if it is far enough for the `cost`.
  std::optional<Split> split_at_long_run(Index cost) const {
    std::optional<Split> split;
    Index best = 4 * cost;
    for (Index k = first_diagonal(); k >= low_ && k <= high_; k += kStep) {
      const Point point{reach_[k], reach_[k] - k};
      const Index value = point.progress() - std::abs(k);
      if (value > best && ends_long_run(point)) {
        best = value;
        split = split_at(point);
      }
    }
    return split;
  }

  Point furthest() const {
    Point best{-1, 0};
    for (Index k = first_diagonal(); k >= low_ && k <= high_; k += kStep) {
      const Index x = std::min({reach_[k], box_.width(), box_.height() + k});
      if (const Point point{x, x - k}; point.progress() > best.progress()) best = point;
    }
    return best;
  }

  // The half that this frontier has crossed is cheap to solve exactly.
  Split split_at(Point point) const { return {in_box(point), kForward, !kForward}; }

 private:
  // Ties are decided by order: both directions take the box's highest diagonal first.
  static constexpr Index kStep = kForward ? -2 : 2;
  Index first_diagonal() const { return kForward ? high_ : low_; }

  Point turned(Point point) const { return {box_.width() - point.x, box_.height() - point.y}; }
  Point in_box(Point point) const { return kForward ? point : turned(point); }

  bool equal_at(Index x, Index y) const {
    if constexpr (kForward) return box_.before.begin()[x] == box_.after.begin()[y];
    return box_.before.rbegin()[x] == box_.after.rbegin()[y];
  }

  void widen() {
    constexpr Index kUnreached = -1;
    if (low_ > -box_.height()) {
      reach_[--low_ - 1] = kUnreached;
    } else {
      ++low_;
    }
    if (high_ < box_.width()) {
      reach_[++high_ + 1] = kUnreached;
    } else {
      --high_;
    }
  }

  bool ends_long_run(Point point) const {
    if (point.x < kLongRun || point.x >= box_.width()) return false;
    if (point.y < kLongRun || point.y >= box_.height()) return false;
    for (Index back = 1; back <= kLongRun; ++back) {
      if (!equal_at(point.x - back, point.y - back)) return false;
    }
    return true;
  }

  const Box box_;
  Index* reach_;  // The x of each diagonal; indexed by k, which may be negative.
  Index low_ = 0;
  Index high_ = 0;
  bool saw_long_run_ = false;
};

}  // namespace myers_parts

// One run of Myers' algorithm. It can stop after any round, and resume later.
class MyersSearch {
 public:
  MyersSearch(std::vector<uint32_t> before, std::vector<uint32_t> after)
      : before_(std::move(before)),
        after_(std::move(after)),
        diagonals_(before_.size() + after_.size() + 3),
        max_cost_(std::max(kCheapRounds, static_cast<Index>(rough_root(diagonals_)))),
        flags_{std::vector<uint8_t>(before_.size()), std::vector<uint8_t>(after_.size())},
        boxes_{{before_, after_}} {}

  bool is_of(Sequence before, Sequence after) const {
    return std::ranges::equal(before, before_) && std::ranges::equal(after, after_);
  }
  size_t memory() const { return diagonals_ * (sizeof(uint32_t) + 1 + 2 * sizeof(Index)); }

  Result<ChangeFlags> run(const DiffEffort& effort) {
    // Each retry must read the lines again before it gets here. Do about that much work before the
    // first deadline check, so that retries always make real progress.
    next_check_ = steps_ + kStepsPerCheck + 32 * diagonals_;
    while (!boxes_.empty()) {
      const Box box = boxes_.back() = without_equal_ends(boxes_.back());
      if (box.before.empty() || box.after.empty()) {
        flag(flags_.before, before_, box.before);
        flag(flags_.after, after_, box.after);
        boxes_.pop_back();
        continue;
      }
      const Split split = TRY(find_split(box, effort));
      const auto x = static_cast<size_t>(split.at.x);
      const auto y = static_cast<size_t>(split.at.y);
      boxes_.back() = {box.before.subspan(x), box.after.subspan(y), split.second_exact};
      boxes_.push_back({box.before.first(x), box.after.first(y), split.first_exact});
    }
    return std::move(flags_);
  }

 private:
  static constexpr uint64_t kStepsPerCheck = 64 * kKiB;

  // The state of the search for one box's split.
  struct Progress {
    Frontier<true> forward;
    Frontier<false> backward;
    Index cost = 1;
  };

  static Box without_equal_ends(Box box) {
    auto& [before, after, exact] = box;
    const auto starts = std::mismatch(before.begin(), before.end(), after.begin(), after.end());
    before = {starts.first, before.end()};
    after = {starts.second, after.end()};
    const auto ends = std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
    before = {before.begin(), ends.first.base()};
    after = {after.begin(), ends.second.base()};
    return box;
  }

  static void flag(std::vector<uint8_t>& flags, Sequence whole, Sequence part) {
    std::fill_n(flags.begin() + (part.data() - whole.data()), part.size(), 1);
  }

  Status check(const DiffEffort& effort) {
    if (steps_ > effort.max_steps)
      return Error(ErrorKind::kOutputTooLarge, "the diff is too costly");
    if (steps_ < next_check_) return {};
    next_check_ = steps_ + kStepsPerCheck;
    return effort.deadline.check();
  }

  Result<Split> find_split(const Box& box, const DiffEffort& effort) {
    forward_reach_.resize(diagonals_);
    backward_reach_.resize(diagonals_);
    auto [forward, backward, cost] =
        paused_ ? *paused_ : Progress{{box, forward_reach_}, {box, backward_reach_}};
    paused_.reset();
    const bool odd = (box.width() + box.height()) % 2 != 0;
    for (;; ++cost) {
      if (const Status status = check(effort); !status.ok()) {
        paused_.emplace(forward, backward, cost);
        return status.error();
      }
      steps_ += forward.diagonal_count();
      auto split = odd ? forward.sweep<true>(backward) : forward.sweep<false>(backward);
      if (!split) split = odd ? backward.sweep<false>(forward) : backward.sweep<true>(forward);
      if (split) return *split;
      if (box.exact) continue;

      if (cost > kCheapRounds && (forward.saw_long_run() || backward.saw_long_run())) {
        split = forward.split_at_long_run(cost);
        if (!split) split = backward.split_at_long_run(cost);
        if (split) return *split;
      }
      if (cost >= max_cost_) {
        const Point ahead = forward.furthest();
        const Point behind = backward.furthest();
        return ahead.progress() > behind.progress() ? forward.split_at(ahead)
                                                    : backward.split_at(behind);
      }
    }
  }

  const std::vector<uint32_t> before_;
  const std::vector<uint32_t> after_;
  const size_t diagonals_;
  const Index max_cost_;
  ChangeFlags flags_;
  std::vector<Index> forward_reach_;
  std::vector<Index> backward_reach_;
  std::vector<Box> boxes_;  // Still to solve, the next one last.
  std::optional<Progress> paused_;
  uint64_t steps_ = 0;
  uint64_t next_check_ = 0;
};

PausedDiffs::PausedDiffs() = default;
PausedDiffs::~PausedDiffs() = default;

std::unique_ptr<MyersSearch> PausedDiffs::take(Sequence before, Sequence after) {
  const Lock lock(mutex_);
  const auto found = std::ranges::find_if(
      searches_, [&](const auto& search) { return search->is_of(before, after); });
  if (found == searches_.end()) return nullptr;
  std::unique_ptr<MyersSearch> search = std::move(*found);
  searches_.erase(found);
  return search;
}

void PausedDiffs::put(std::unique_ptr<MyersSearch> search) {
  const Lock lock(mutex_);
  searches_.push_back(std::move(search));
}

size_t PausedDiffs::memory() const {
  const Lock lock(mutex_);
  size_t bytes = 0;
  for (const auto& search : searches_) bytes += search->memory();
  return bytes;
}

Result<ChangeFlags> myers_diff(std::vector<uint32_t> before, std::vector<uint32_t> after,
                               const DiffEffort& effort) {
  std::unique_ptr<MyersSearch> search =
      effort.paused == nullptr ? nullptr : effort.paused->take(before, after);
  if (!search) search = std::make_unique<MyersSearch>(std::move(before), std::move(after));
  Result<ChangeFlags> flags = search->run(effort);
  if (!flags.ok() && effort.paused != nullptr) effort.paused->put(std::move(search));
  return flags;
}

}  // namespace fossick
