#include "api/scope/scoped_commits.hpp"

#include <ranges>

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

Answer<ObjectId> ScopedCommits::resolve(ObjectReader& reader, std::string_view revision,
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

Result<bool> ScopedCommits::is_in_scope(ObjectReader& reader, const Commit& commit) {
  if (std::ranges::contains(scope_->tips(), commit.id())) return true;
  return ancestry_.reaches(reader, *TRY(tips(reader)), commit);
}

Result<const std::vector<const Commit*>*> ScopedCommits::tips(ObjectReader& reader) {
  if (const auto* known = tips_.peek()) return known;
  std::vector<const Commit*> commits;
  for (const ObjectId& id : scope_->tips()) commits.push_back(TRY(table_->load(reader, id)));
  if (scope_->admits_all_tags()) {
    for (const Tag& tag : TRY(peeled_tags(reader))->tags) commits.push_back(tag.commit);
  }
  return tips_.get([&commits] { return std::move(commits); });
}

// As in git, a tag whose object is gone is passed over.
Status ScopedCommits::peel(ObjectReader& reader, TagRef& ref) {
  const Result<ObjectId> id = ref.id.empty() ? missing("") : peel_to_commit(reader, ref.id);
  if (!id.ok() && id.error().kind() != ErrorKind::kMissing) return id.error();
  if (!id.ok() && !ref.id.empty()) TRY(reader.verify_pack_indexes());
  if (id.ok() && !id->empty())
    ref.commit = TRY(table_->load(reader, *id, table_->summary_keeper()));
  ref.state = id.ok() ? TagRef::State::kPeeled : TagRef::State::kBroken;
  return {};
}

Result<const ScopedCommits::PeeledTags*> ScopedCommits::peeled_tags(ObjectReader& reader) {
  if (const PeeledTags* known = peeled_tags_.peek()) return known;
  TRY(lock_within(reader.deadline(), mutex_));
  const Lock lock(mutex_, std::adopt_lock);
  return peeled_tags_.get([&]() -> Result<PeeledTags> {
    mutex_.assert_held();
    if (tag_refs_.empty()) {
      tag_refs_ = *TRY(scope_->tag_refs()) | std::views::transform([](const auto& ref) {
        return TagRef{std::string_view(ref.first).substr(kTagPrefix.size()), ref.second};
      }) | std::ranges::to<std::vector>();
    }
    const auto is_unread = [](const TagRef& ref) { return ref.state == TagRef::State::kUnread; };
    const std::span<TagRef> rest(std::ranges::find_if(tag_refs_, is_unread), tag_refs_.end());
    TRY(reader.for_each(rest.size(), 64, [&](ObjectReader& own, size_t i) {
      if (is_unread(rest[i])) std::ignore = peel(own, rest[i]);
      return Status();
    }));
    PeeledTags peeled;
    for (TagRef& ref : tag_refs_) {
      // The tags that failed are read again here, in order, so that the reported failure does not
      // depend on threads.
      const Status status = is_unread(ref) ? peel(reader, ref) : Status();
      if (!status.ok()) return status.error().at("a tag cannot be read");
      peeled.skipped_broken |= ref.state == TagRef::State::kBroken;
      if (ref.commit != nullptr) peeled.tags.push_back({std::string(ref.name), ref.commit});
    }
    tag_refs_ = std::vector<TagRef>();
    return peeled;
  });
}

Result<const ScopedCommits::Tags*> ScopedCommits::tags(ObjectReader& reader) {
  if (const Tags* known = tags_.peek()) return known;
  const PeeledTags& peeled = *TRY(peeled_tags(reader));
  TRY(lock_within(reader.deadline(), mutex_));
  const Lock lock(mutex_, std::adopt_lock);
  return tags_.get([&]() -> Result<Tags> {
    mutex_.assert_held();
    Tags& tags = placed_tags_;
    for (const Tag& tag :
         std::span(peeled.tags).subspan(tags.in_scope.size() + tags.out_of_scope)) {
      if (scope_->admits_all_tags() || TRY(is_in_scope(reader, *tag.commit))) {
        tags.in_scope.push_back(tag);
      } else {
        ++tags.out_of_scope;
      }
      TRY(reader.deadline().check());
    }
    tags.skipped_broken = peeled.skipped_broken;
    std::ranges::stable_sort(tags.in_scope, {}, [](const Tag& tag) { return tag.commit->date(); });
    return std::move(tags);
  });
}

}  // namespace fossick
