#pragma once

#include <memory>

#include "api/tools/recall/entry_list.hpp"
#include "revwalk/commit_walk.hpp"

namespace fossick {

// The commits in scope, in the order of a log.
class CommitEntries final : public EntryList {
 public:
  static Result<std::unique_ptr<CommitEntries>> open(Call& call);

  explicit CommitEntries(std::shared_ptr<ScopedCommits> history)
      : history_(std::move(history)), walk_(WalkRules{history_->table()}) {}

  bool is_of(const Call& call) const { return call.commits->scope() == history_->scope(); }

  Result<size_t> load(Call& call, size_t count) override;
  std::string timestamp(size_t index) const override;
  std::optional<std::string> machine(size_t /*index*/) const override { return std::nullopt; }
  Result<Served<HistoryEntry>> entry(Call& call, size_t index) const override;
  Answer<Served<HistoryEntry>> find(Call& call, std::string_view id) const override;
  size_t memory() const override { return EntryList::memory() + walk_.memory(); }

 private:
  Result<std::string> search_text(ObjectReader& reader, const Screen& screen,
                                  size_t index) const override;
  Result<Served<HistoryEntry>> entry_of(Call& call, const Commit& commit) const;
  Status add_changes(Call& call, const Commit& commit, Served<HistoryEntry>& entry) const;

  const std::shared_ptr<ScopedCommits> history_;
  CommitWalk walk_;
};

}  // namespace fossick
