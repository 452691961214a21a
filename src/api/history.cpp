#include "api/history.hpp"

#include "odb/revision.hpp"

namespace fossick {
namespace {

constexpr std::string_view kTagPrefix = "refs/tags/";

Answer<> check_spelling(std::string_view revision, const Limits& limits, HashKind hash,
                        const Screen& screen) {
  if (!is_lower_hex(revision)) {
    return Failure(codes::kRevisionInvalid, "the revision ", screen.quote(revision),
                   " is neither \"head\" nor a lowercase hex commit id");
  }
  const size_t shortest = std::min<size_t>(limits.revision_min_hex_chars, hex_size(hash));
  if (revision.size() < shortest || revision.size() > hex_size(hash)) {
    return Failure(codes::kRevisionInvalid, "the id has ", revision.size(),
                   " characters, and must have from ", shortest, " to ", hex_size(hash));
  }
  return {};
}

}  // namespace

Result<std::shared_ptr<const Scope>> Scope::read(const Repository& repository, ObjectReader& reader,
                                                 const Options& options, uint64_t generation) {
  auto scope = std::make_shared<Scope>(repository);
  scope->generation_ = generation;
  scope->shallow_cuts_ = TRY(repository.read_shallow_cuts());
  scope->admits_all_tags_ = options.all_tags;
  const auto resolve = [&](const std::string& revision) {
    return resolve_revision(reader, repository.refs(), scope->shallow_cuts_, revision);
  };
  scope->tips_.push_back(TRY(resolve(options.revision)));
  for (const std::string& also : options.also_revisions) scope->tips_.push_back(TRY(resolve(also)));
  return scope;
}

Result<const Scope::TagRefs*> Scope::tag_refs() const {
  return tag_refs_.get([this] { return repository_.refs().list(std::string(kTagPrefix)); });
}

std::shared_ptr<const Scope> Scope::with_tip(const ObjectId& tip) const {
  auto scope = std::make_shared<Scope>(repository_);
  scope->generation_ = generation_ + 1;
  scope->tips_ = tips_;
  scope->tips_.push_back(tip);
  scope->shallow_cuts_ = shallow_cuts_;
  scope->admits_all_tags_ = admits_all_tags_;
  return scope;
}

bool Scope::is_same_as(const Scope& other) const {
  const auto tags = tag_refs();
  const auto other_tags = other.tag_refs();
  return tips_ == other.tips_ && shallow_cuts_ == other.shallow_cuts_ && tags.ok() &&
         other_tags.ok() && **tags == **other_tags;
}

Answer<ObjectId> History::resolve(ObjectReader& reader, std::string_view revision,
                                  const Limits& limits, const Screen& screen) {
  if (revision == "head") return scope_->pin();
  TRY(check_spelling(revision, limits, reader.hash(), screen));
  const PrefixMatches matches = TRY(match_prefix(reader, revision));
  if (matches.commits.size() > 1) {
    return Failure(codes::kRevisionAmbiguous, "the id ", revision, " begins ",
                   matches.commits.size(), " commits' ids");
  }
  if (matches.commits.empty()) {
    if (matches.others.empty()) return missing("no object's id begins with ", revision);
    return Failure(codes::kRevisionInvalid, "the id ", revision,
                   " names a tree, a blob or a tag, and not a commit");
  }
  const Commit* commit = TRY(table_->load(reader, matches.commits.front()));
  if (!TRY(is_in_scope(reader, *commit))) {
    return Failure(codes::kRevisionOutOfScope, "commit ", revision,
                   " is not the pinned revision or one of its ancestors");
  }
  return commit->id();
}

Result<bool> History::is_in_scope(ObjectReader& reader, const Commit& commit) {
  if (std::ranges::count(scope_->tips(), commit.id()) > 0) return true;
  return ancestry_.reaches(reader, *TRY(tips(reader)), commit);
}

Result<const std::vector<const Commit*>*> History::tips(ObjectReader& reader) {
  return tips_.get([&]() -> Result<std::vector<const Commit*>> {
    std::vector<const Commit*> commits;
    for (const ObjectId& id : scope_->tips()) commits.push_back(TRY(table_->load(reader, id)));
    if (scope_->admits_all_tags()) {
      for (const Tag& tag : *TRY(peeled_tags(reader))) commits.push_back(tag.commit);
    }
    return commits;
  });
}

Result<const std::vector<Tag>*> History::peeled_tags(ObjectReader& reader) {
  return peeled_tags_.get([&]() -> Result<std::vector<Tag>> {
    const Scope::TagRefs& by_name = *TRY(scope_->tag_refs());
    const std::vector<std::pair<std::string_view, ObjectId>> refs(by_name.begin(), by_name.end());
    std::vector<Tag> tags(refs.size());
    std::vector<Status> outcomes(refs.size());
    const auto peel = [&](ObjectReader& own, size_t i) -> Status {
      const ObjectId id = TRY(peel_to_commit(own, refs[i].second));
      if (id.empty()) return {};
      const Commit* commit = TRY(table_->load(own, id, table_->summary_keeper()));
      tags[i] = {std::string(refs[i].first.substr(kTagPrefix.size())), commit};
      return {};
    };
    TRY(reader.for_each(refs.size(), 64, [&](ObjectReader& own, size_t i) {
      outcomes[i] = peel(own, i);
      return Status();
    }));
    for (const Status& outcome : outcomes) {
      if (!outcome.ok()) return outcome.error().at("a tag cannot be read");
    }
    std::erase_if(tags, [](const Tag& tag) { return tag.commit == nullptr; });
    return tags;
  });
}

Result<const History::Tags*> History::tags(ObjectReader& reader) {
  if (const Tags* known = tags_.peek()) return known;
  Tags tags;
  for (const Tag& tag : *TRY(peeled_tags(reader))) {
    if (TRY(is_in_scope(reader, *tag.commit))) {
      tags.in_scope.push_back(tag);
    } else {
      ++tags.out_of_scope;
    }
  }
  std::ranges::stable_sort(tags.in_scope, {}, [](const Tag& tag) { return tag.commit->date(); });
  return tags_.get([&tags] { return std::move(tags); });
}

}  // namespace fossick
