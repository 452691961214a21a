#pragma once

#include <memory>
#include <vector>

#include "api/screen/grants.hpp"
#include "base/lazy.hpp"
#include "odb/object_reader.hpp"
#include "odb/repository.hpp"

namespace fossick {

inline constexpr std::string_view kTagPrefix = "refs/tags/";
inline constexpr std::string_view kBranchPrefix = "refs/heads/";
inline constexpr std::string_view kRemotePrefix = "refs/remotes/";

// What the host has admitted, as the refs had it at one moment. Thread-safe.
class Scope {
 public:
  static Result<std::shared_ptr<const Scope>> read(const Repository& repository,
                                                   ObjectReader& reader, const Options& options,
                                                   uint64_t generation);

  Scope(const Repository& repository, const Grants& grants)
      : repository_(repository), grants_(grants) {}

  const Repository& repository() const { return repository_; }
  const Grants& grants() const { return grants_; }
  // Counts the scopes that the reader had before this one.
  uint64_t generation() const { return generation_; }
  // That of a branch without commits. Only uncommitted work can be read in it.
  static std::shared_ptr<const Scope> unborn(const Repository& repository, const Grants& grants);
  bool is_unborn() const { return pin().empty(); }

  const ObjectId& pin() const { return tips_.front(); }
  const std::vector<ObjectId>& tips() const { return tips_; }
  const HashSet<ObjectId>& shallow_cuts() const { return shallow_cuts_; }

  // Refs by full name. They are read on first use, so a long-lived reader calls read_refs() when it
  // opens. There are no branches unless they are granted.
  Result<const Refs::Listing*> tag_refs() const;
  Result<const Refs::Listing*> branch_refs() const;
  void read_refs() const { std::ignore = std::pair(tag_refs(), branch_refs()); }

  bool is_same_as(const Scope& other) const;

 private:
  const Repository& repository_;
  const Grants grants_;
  uint64_t generation_ = 0;
  std::vector<ObjectId> tips_;
  HashSet<ObjectId> shallow_cuts_;
  Lazy<Refs::Listing> tag_refs_;
  Lazy<Refs::Listing> branch_refs_;
};

}  // namespace fossick
