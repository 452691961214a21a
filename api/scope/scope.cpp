#include "api/scope/scope.hpp"

#include "odb/revision.hpp"

namespace fossick {

Result<std::shared_ptr<const Scope>> Scope::read(const Repository& repository, ObjectReader& reader,
                                                 const Options& options, uint64_t generation) {
  auto scope = std::make_shared<Scope>(repository, Grants::of(options));
  scope->generation_ = generation;
  scope->shallow_cuts_ = TRY(repository.read_shallow_cuts());
  RevisionParser parser(reader, repository, scope->shallow_cuts_);
  scope->tips_.push_back(TRY(parser.find_commit(options.revision)));
  for (const std::string& also : options.also_revisions)
    scope->tips_.push_back(TRY(parser.find_commit(also)));
  return scope;
}

std::shared_ptr<const Scope> Scope::unborn(const Repository& repository, const Grants& grants) {
  auto scope = std::make_shared<Scope>(repository, grants);
  scope->tips_.emplace_back();
  return scope;
}

Result<const Refs::Listing*> Scope::tag_refs() const {
  return tag_refs_.get([this] { return repository_.refs().list(std::string(kTagPrefix)); });
}

Result<const Refs::Listing*> Scope::branch_refs() const {
  return branch_refs_.get([this]() -> Result<Refs::Listing> {
    if (!grants_.all_branches) return Refs::Listing();
    Refs::Listing branches = TRY(repository_.refs().list(std::string(kBranchPrefix)));
    branches.merge(TRY(repository_.refs().list(std::string(kRemotePrefix))));
    return branches;
  });
}

bool Scope::is_same_as(const Scope& other) const {
  const auto are_equal = [](const auto& ours, const auto& theirs) {
    return ours.ok() && theirs.ok() && **ours == **theirs;
  };
  return tips_ == other.tips_ && shallow_cuts_ == other.shallow_cuts_ &&
         are_equal(tag_refs(), other.tag_refs()) && are_equal(branch_refs(), other.branch_refs());
}

}  // namespace fossick
