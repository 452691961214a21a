#pragma once

#include "index/word_search.hpp"
#include "pickaxe/pickaxe.hpp"

namespace fossick {

// Tells a search which changes of a commit it can do without, by the history index. Not
// thread-safe.
class IndexedSearch {
 public:
  struct Plan {
    bool skipped_a_change = false;
    std::vector<Change> to_read;
    std::vector<Pickaxe::FileMatch> matches;  // Empty if anything must be read.
  };

  // All are borrowed.
  IndexedSearch(const CommitTable& table, const BlobMatcher& matcher,
                const Pickaxe::Settings& settings);

  // Returns false if the index does not know the commit's changes.
  bool plan(const Commit& commit, Plan& plan);

  size_t memory() const;

 private:
  enum CommitMark : uint8_t { kSkipsAChange = 1, kHasCandidates = 2, kUnlisted = 4 };
  enum class PathKind : uint8_t { kIgnored, kSearched, kAlwaysRead };

  // What the question means for one segment.
  struct Survey {
    std::vector<uint8_t> commits;
    std::vector<PathKind> paths;
    std::optional<std::vector<WordHit>> hits;  // Absent if every change is a candidate.
  };

  const Survey& survey_of(IndexedCommit commit);
  void survey_paths(const Segment& segment, Survey& survey) const;
  void plan_changes(const Segment& segment, const Survey& survey, Range places, Plan& plan) const;
  std::optional<int32_t> difference_of(const Segment::ChangeRow& row, const WordHit* hit) const;

  const CommitTable& table_;
  const BlobMatcher& matcher_;
  const Pickaxe::Settings& settings_;
  const bool spans_lines_;
  // Where a secret, a masked root or a needle of several lines may be. Absent if that is anywhere.
  std::optional<HashSet<std::string>> doubtful_paths_;
  std::vector<std::optional<Survey>> surveys_;
};

}  // namespace fossick
