#pragma once

#include "api/tools/history/commit_selection.hpp"

namespace fossick {

// Sums the line counts of commits by file, folder, partner, author or month.
class Tally {
 public:
  struct Row {
    ServedText key;
    uint64_t commits = 0;
    uint64_t added = 0;
    uint64_t removed = 0;
    const Commit* last = nullptr;     // The newest.
    const Commit* counted = nullptr;  // The one that `commits` has last grown for.
  };

  // `walk` and `by` are borrowed.
  Tally(const Call& call, const WalkRequest& walk, std::string_view by, size_t depth);

  // The rows, in their order. Every call passes the same commits. A failure loses no work.
  Result<const std::vector<Row>*> sum_up(Call& call, Commit::List commits);

  Labels labels() const { return labels_; }
  size_t memory() const;

 private:
  // What is known of one commit that has not been added yet.
  struct Pending {
    std::unique_ptr<ChangeList> list;
    std::vector<DiffFile> files;
    Labels labels = 0;
    bool is_complete = false;
  };

  Status complete(Call& call, ObjectReader& reader, const Commit& commit, Pending& pending) const;
  Status add(Call& call, const Commit& commit, const Pending& pending);
  void add_to_row(const Screen& screen, const std::string& key, const Commit& commit,
                  LineCounts counts);

  const WalkRequest& walk_;
  const std::string_view by_;
  const size_t depth_;
  const PathSet paths_;
  size_t added_commits_ = 0;
  std::vector<Pending> pending_;
  HashMap<std::string, uint32_t> numbers_;
  std::vector<Row> rows_;
  Labels labels_ = 0;
};

}  // namespace fossick
