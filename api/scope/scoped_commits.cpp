#include "api/scope/scoped_commits.hpp"

#include <ranges>

#include "index/word_search.hpp"
#include "odb/revision.hpp"

namespace fossick {

Result<bool> ScopedCommits::is_in_scope(ObjectReader& reader, const Commit& commit) {
  if (std::ranges::contains(scope_->tips(), commit.id())) return true;
  return ancestry_.reaches(reader, *TRY(tips(reader)), commit);
}

Result<const std::vector<const Commit*>*> ScopedCommits::tips(ObjectReader& reader) {
  if (const auto* known = tips_.peek()) return known;
  std::vector<const Commit*> commits;
  for (const ObjectId& id : scope_->tips()) commits.push_back(TRY(table_->load(reader, id)));
  for (const Branch& branch : *TRY(branches(reader))) commits.push_back(branch.commit);
  if (scope_->grants().all_tags) {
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
      // A clone of the scope would have no tag that cannot be read.
      const bool is_sealed = scope_->grants().sealed;
      if (!status.ok() && (!is_sealed || status.error().is_interruption()))
        return status.error().at("a tag cannot be read");
      peeled.skipped_broken |= ref.state == TagRef::State::kBroken && !is_sealed;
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
      if (scope_->grants().all_tags || TRY(is_in_scope(reader, *tag.commit))) {
        tags.in_scope.push_back(tag);
      } else {
        ++tags.out_of_scope;
      }
      TRY(reader.deadline().check());
    }
    if (scope_->grants().sealed) tags.out_of_scope = 0;
    tags.skipped_broken = peeled.skipped_broken;
    std::ranges::stable_sort(tags.in_scope, {}, [](const Tag& tag) { return tag.commit->date(); });
    return std::move(tags);
  });
}

Result<const std::vector<Branch>*> ScopedCommits::branches(ObjectReader& reader) {
  return branches_.get([&]() -> Result<std::vector<Branch>> {
    std::vector<Branch> branches;
    for (const auto& [name, id] : *TRY(scope_->branch_refs())) {
      TagRef ref{name, id};
      TRY(peel(reader, ref));
      if (ref.commit != nullptr) branches.push_back({name, ref.commit});
      TRY(reader.deadline().check());
    }
    return branches;
  });
}

Result<const ScopedCommits::Decorations*> ScopedCommits::decorations(ObjectReader& reader) {
  const PeeledTags& peeled = *TRY(peeled_tags(reader));
  const std::vector<Branch>& all_branches = *TRY(branches(reader));
  return decorations_.get([&]() -> Result<Decorations> {
    Decorations names;
    for (const Tag& tag : peeled.tags | std::views::reverse)
      names[tag.commit].push_back("tag: " + tag.name);
    if (!scope_->grants().all_branches) return names;
    const Refs& refs = scope_->repository().refs();
    const std::string current = scope_->grants().sealed ? "HEAD" : TRY(refs.final_name("HEAD"));
    std::string head = "HEAD";
    for (const Branch& branch : all_branches | std::views::reverse) {
      branch.ref == current ? append(head, " -> ", branch.name())
                            : names[branch.commit].push_back(concat(branch.name()));
    }
    if (const ObjectId id = scope_->grants().sealed ? scope_->pin() : TRY(refs.resolve("HEAD"));
        !id.empty()) {
      std::vector<std::string>& at_head = names[TRY(table_->load(reader, id))];
      at_head.insert(at_head.begin(), head);
    }
    return names;
  });
}

const HashSet<std::string>* ScopedCommits::paths_that_may_hold(
    std::span<const std::string> secrets) {
  const auto& paths = **doubtful_paths_.get([&] {
    return fossick::paths_that_may_hold(*table_->history_index(),
                                        std::vector<Pattern>(secrets.begin(), secrets.end()));
  });
  return paths ? &*paths : nullptr;
}

// A partial clone may lack the file, and names then stay as they are stored.
Result<const Mailmap*> ScopedCommits::mailmap(ObjectReader& reader) {
  return mailmap_.get([&]() -> Result<Mailmap> {
    const auto read = [&]() -> Result<Mailmap> {
      const Entry entry =
          TRY(read_path(reader, TRY(table_->load(reader, scope_->pin()))->tree(), ".mailmap"));
      return entry.is_regular() ? Mailmap(TRY(reader.read(entry.id, ObjectType::kBlob)).view())
                                : Mailmap();
    };
    Result<Mailmap> found = read();
    return !found.ok() && found.error().kind() == ErrorKind::kMissing ? Mailmap()
                                                                      : std::move(found);
  });
}

}  // namespace fossick
