#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/scope/scope.hpp"
#include "base/lazy.hpp"
#include "base/mutex.hpp"
#include "odb/mailmap.hpp"
#include "revwalk/ancestry.hpp"

namespace fossick {

struct Tag {
  std::string name;  // Without refs/tags/.
  const Commit* commit = nullptr;
};

struct Branch {
  std::string ref;  // The full name.
  const Commit* commit = nullptr;

  std::string_view name() const {
    return std::string_view(ref).substr(
        (ref.starts_with(kBranchPrefix) ? kBranchPrefix : kRemotePrefix).size());
  }
};

// A scope's commits, as far as they have been read. A cache: it can be dropped between calls.
// Thread-safe.
class ScopedCommits {
 public:
  struct PeeledTags {
    std::vector<Tag> tags;        // By name.
    bool skipped_broken = false;  // One holds no id, or its object is gone.
  };
  struct Tags {
    std::vector<Tag> in_scope;  // By their commit's date, oldest first, then by name.
    size_t out_of_scope = 0;
    bool skipped_broken = false;
  };

  // `table` has the scope's shallow cuts.
  ScopedCommits(std::shared_ptr<const Scope> scope, std::shared_ptr<CommitTable> table)
      : scope_(std::move(scope)), table_(std::move(table)), ancestry_(table_) {}

  const std::shared_ptr<const Scope>& scope() const { return scope_; }
  const std::shared_ptr<CommitTable>& table() const { return table_; }

  Result<bool> is_in_scope(ObjectReader& reader, const Commit& commit);

  // The commits whose ancestors are in scope.
  Result<const std::vector<const Commit*>*> tips(ObjectReader& reader);

  // The tags that lead to commits. peeled_tags() is far cheaper, since it does not work out which
  // are in scope. An interrupted call keeps its work.
  Result<const Tags*> tags(ObjectReader& reader);
  Result<const PeeledTags*> peeled_tags(ObjectReader& reader);

  // By full name. Those that lead to no commit are left out.
  Result<const std::vector<Branch>*> branches(ObjectReader& reader);

  // The refs in scope at each commit, as git's %D lists them.
  using Decorations = HashMap<const Commit*, std::vector<std::string>>;
  Result<const Decorations*> decorations(ObjectReader& reader);

  // By the history index, which the table must have. Null if that cannot tell. Every call passes
  // the same texts.
  const HashSet<std::string>* paths_that_may_hold(std::span<const std::string> secrets);

  // That of the pin.
  Result<const Mailmap*> mailmap(ObjectReader& reader);

 private:
  struct TagRef {
    std::string_view name;
    ObjectId id;
    enum class State : uint8_t { kUnread, kPeeled, kBroken } state = State::kUnread;
    const Commit* commit = nullptr;  // Null if it leads to another kind of object.
  };

  Status peel(ObjectReader& reader, TagRef& ref);

  const std::shared_ptr<const Scope> scope_;
  const std::shared_ptr<CommitTable> table_;
  Lazy<std::vector<const Commit*>> tips_;
  Ancestry ancestry_;
  Lazy<PeeledTags> peeled_tags_;
  Lazy<Tags> tags_;
  Lazy<std::vector<Branch>> branches_;
  Lazy<Decorations> decorations_;
  Lazy<Mailmap> mailmap_;
  Lazy<std::optional<HashSet<std::string>>> doubtful_paths_;
  TimedMutex mutex_;
  std::vector<TagRef> tag_refs_ GUARDED_BY(mutex_);
  Tags placed_tags_ GUARDED_BY(mutex_);
};

}  // namespace fossick
