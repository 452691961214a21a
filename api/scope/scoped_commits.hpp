#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "api/screen/failure.hpp"
#include "api/screen/screen.hpp"
#include "base/lazy.hpp"
#include "base/mutex.hpp"
#include "fossick/options.hpp"
#include "odb/repository.hpp"
#include "revwalk/ancestry.hpp"

namespace fossick {

// What the host has admitted, as the refs had it at one moment. Thread-safe.
class Scope {
 public:
  using TagRefs = Refs::Listing;

  static Result<std::shared_ptr<const Scope>> read(const Repository& repository,
                                                   ObjectReader& reader, const Options& options,
                                                   uint64_t generation);

  explicit Scope(const Repository& repository) : repository_(repository) {}

  // Counts the scopes that the reader had before this one.
  uint64_t generation() const { return generation_; }
  const ObjectId& pin() const { return tips_.front(); }
  const std::vector<ObjectId>& tips() const { return tips_; }
  const HashSet<ObjectId>& shallow_cuts() const { return shallow_cuts_; }
  bool admits_all_tags() const { return admits_all_tags_; }

  // The tag refs, by full name. They are read on first use, so a long-lived reader calls this when
  // it opens.
  Result<const TagRefs*> tag_refs() const;

  std::shared_ptr<const Scope> with_tip(const ObjectId& tip) const;
  bool is_same_as(const Scope& other) const;

 private:
  const Repository& repository_;
  uint64_t generation_ = 0;
  std::vector<ObjectId> tips_;
  HashSet<ObjectId> shallow_cuts_;
  bool admits_all_tags_ = false;
  Lazy<TagRefs> tag_refs_;
};

struct Tag {
  std::string name;  // Without refs/tags/.
  const Commit* commit = nullptr;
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

  // Resolves a tool's revision argument to a commit in scope.
  Answer<ObjectId> resolve(ObjectReader& reader, std::string_view revision, const Limits& limits,
                           const Screen& screen);

  // The commits whose ancestors are in scope.
  Result<const std::vector<const Commit*>*> tips(ObjectReader& reader);

  // The tags that lead to commits. peeled_tags() is far cheaper, since it does not work out which
  // are in scope. An interrupted call keeps its work.
  Result<const Tags*> tags(ObjectReader& reader);
  Result<const PeeledTags*> peeled_tags(ObjectReader& reader);

 private:
  struct TagRef {
    std::string_view name;
    ObjectId id;
    enum class State : uint8_t { kUnread, kPeeled, kBroken } state = State::kUnread;
    const Commit* commit = nullptr;  // Null if it leads to another kind of object.
  };

  Status peel(ObjectReader& reader, TagRef& ref);
  Result<bool> is_in_scope(ObjectReader& reader, const Commit& commit);

  const std::shared_ptr<const Scope> scope_;
  const std::shared_ptr<CommitTable> table_;
  Lazy<std::vector<const Commit*>> tips_;
  Ancestry ancestry_;
  Lazy<PeeledTags> peeled_tags_;
  Lazy<Tags> tags_;
  TimedMutex mutex_;
  std::vector<TagRef> tag_refs_ GUARDED_BY(mutex_);
  Tags placed_tags_ GUARDED_BY(mutex_);
};

}  // namespace fossick
