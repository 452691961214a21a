#pragma once

#include <memory>
#include <vector>

#include "api/tools/history/commit_selection.hpp"
#include "pickaxe/pickaxe.hpp"

namespace fossick {

// Scans the commits of a search request window by window. Nothing about a window but its matches
// depends on the needle.
class SearchWindows {
 public:
  // The commits [start, end) of the walk.
  struct Window {
    size_t start = 0;
    size_t end = 0;
    Labels labels = 0;
    bool is_last = false;
    // Why the commit at `end` cannot be searched, if that is what ends the window.
    std::optional<Error> obstacle;
  };

  static constexpr uint32_t kExtras = UINT32_MAX;

  // One matched file of a commit of the walk; or a commit that could not be scanned, as its file 0.
  struct Candidate {
    uint32_t commit = 0;
    uint32_t file = 0;  // kExtras follows a commit's files, and stands for what `include` adds.

    friend auto operator<=>(const Candidate&, const Candidate&) = default;
  };

  struct Question {
    const WalkRequest& walk;
    const Pattern& needle;
    bool wants_lines = false;
    bool wants_counts = false;
    bool wants_extras = false;
  };

  SearchWindows(std::unique_ptr<CommitSelection> selection, const Call& call,
                const Question& question);

  // The window from `start`: as long as the limit allows, but ending before a commit that needs an
  // object that a partial clone lacks, or one that is too large. A failure loses no work.
  Result<Window> scan(Call& call, size_t start);

  const CommitWalk& walk() const { return selection_->walk(); }
  Commit::List commits() const { return selection_->commits(); }
  const Pickaxe::Outcome& outcome(size_t index) const { return pickaxe_.outcome(index); }

  // In order. The list only grows, unless rescans() does.
  const std::vector<Candidate>& candidates() const { return candidates_; }
  size_t rescans() const { return rescans_; }
  size_t memory() const {
    return selection_->memory() + pickaxe_.memory() + vector_memory(candidates_);
  }

 private:
  Status scan_until(ObjectReader& reader, size_t end);
  Status rescan(ObjectReader& reader, size_t index);
  void list_candidates();

  std::unique_ptr<CommitSelection> selection_;
  const bool wants_extras_;
  Pickaxe pickaxe_;
  std::vector<Candidate> candidates_;
  size_t rescans_ = 0;
  size_t reviewed_ = 0;
};

}  // namespace fossick
