#include "diffcore/slide.hpp"

#include <algorithm>

#include "diffcore/indent_score.hpp"

namespace fossick {
namespace {

class Slider {
 public:
  Slider(std::span<const Group> groups, const Lines& lines) : below_(groups), lines_(lines) {}

  std::vector<Group> run(std::span<const Group> other_file, const Lines* written) {
    while (!below_.empty()) {
      group_ = below_.front();
      below_ = below_.subspan(1);
      if (const uint32_t travel = sink(); travel > 0) {
        const auto facing = std::ranges::upper_bound(other_file, group_.anchor, {}, &Group::anchor);
        const uint32_t to_facing =
            facing == other_file.begin() ? UINT32_MAX : group_.anchor - std::prev(facing)->anchor;
        if (to_facing <= travel) {
          raise(to_facing);
        } else if (written != nullptr) {
          raise(best_rise(*written, group_.lines, travel));
        }
      }
      above_.push_back(group_);
    }
    return std::move(above_);
  }

 private:
  // Slides the group down as far as it goes, merging every group that it can touch on either side.
  // Returns how many lines it could move back up.
  uint32_t sink() {
    while (true) {
      const uint32_t size = group_.lines.size();
      while (step_up()) {
      }
      uint32_t travel = 0;
      while (step_down()) ++travel;
      if (group_.lines.size() == size) return travel;
    }
  }

  void raise(uint32_t count) {
    group_ = {{group_.lines.begin - count, group_.lines.end - count}, group_.anchor - count};
  }

  bool step_up() {
    const auto [begin, end] = group_.lines;
    if (begin == 0 || lines_[begin - 1] != lines_[end - 1]) return false;
    raise(1);
    if (!above_.empty() && above_.back().anchor == group_.anchor) {
      group_.lines.begin = above_.back().lines.begin;
      above_.pop_back();
    }
    return true;
  }

  bool step_down() {
    const auto [begin, end] = group_.lines;
    if (end == lines_.size() || lines_[begin] != lines_[end]) return false;
    group_ = {{begin + 1, end + 1}, group_.anchor + 1};
    if (!below_.empty() && below_.front().anchor == group_.anchor) {
      group_.lines.end = below_.front().lines.end;
      below_ = below_.subspan(1);
    }
    return true;
  }

  std::vector<Group> above_;
  Group group_;
  std::span<const Group> below_;
  const Lines& lines_;
};

}  // namespace

std::vector<Group> slide_groups(std::span<const Group> groups, std::span<const Group> other_file,
                                const Lines& compared, const Lines* written) {
  return Slider(groups, compared).run(other_file, written);
}

}  // namespace fossick
