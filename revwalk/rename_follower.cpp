#include "revwalk/rename_follower.hpp"

namespace fossick {

RenameFollower::RenameFollower(std::shared_ptr<CommitTable> table, const std::string& path,
                               bool first_parent, std::function<bool(std::string_view)> is_barred,
                               bool follows_copies)
    : table_(std::move(table)),
      first_parent_(first_parent),
      is_barred_(std::move(is_barred)),
      latest_(&name_for(path)),
      rename_sources_(follows_copies) {}

RenameFollower::Name& RenameFollower::name_for(const std::string& path) {
  return *names_.try_emplace(path, *table_, PathSet({&path, 1}, is_barred_)).first;
}

Commit::List RenameFollower::parents_of(const Commit& commit) const {
  return first_parent_ && !commit.parents().empty() ? commit.parents().first(1) : commit.parents();
}

Status RenameFollower::prepare(ObjectReader& reader, Commit::List commits) {
  if (commits.empty() || commits.front()->indexed()) return {};
  const size_t run = std::clamp<size_t>(commits.size() / 8, 32, 512);
  return reader.for_each(commits.size(), run, [&](ObjectReader& own, size_t i) -> Status {
    for (size_t parent = 0; parent < parents_of(*commits[i]).size(); ++parent) {
      TRY(latest_->second.is_same(own, *commits[i], parent));
    }
    return {};
  });
}

// Requires that the commit differs from that parent at `name`. Null if the name stays.
Result<const RenameSource*> RenameFollower::source_in_parent(ObjectReader& reader,
                                                             const Commit& commit, size_t parent,
                                                             Name& name) {
  const Commit& older = *commit.parents()[parent];
  const Entry file = TRY(name.second.entry_in(reader, commit));
  if (file.is_folder() || TRY(name.second.entry_in(reader, older)).exists()) return nullptr;
  const std::optional<RenameSource> source =
      TRY(rename_sources_.find(reader, {older.tree(), commit.tree()}, {name.first, file}));
  return source ? &sources_.emplace_back(*source) : nullptr;
}

Result<RenameFollower::PathAtCommit> RenameFollower::visit(ObjectReader& reader,
                                                           const Commit& commit) {
  if (last_visited_ == &commit) return last_followed_;
  // A tip's name is noted, since `latest_` may change before a failure.
  Name* name = expected_.try_emplace(&commit, latest_).first->second;
  const Commit::List parents = parents_of(commit);

  PathAtCommit followed;
  if (name != nullptr && parents.empty() && TRY(name->second.selects_any_file(reader, commit))) {
    followed.path = &name->first;
  }
  for (size_t i = 0; i < parents.size(); ++i) {
    Name* older = name;
    if (name != nullptr && !TRY(name->second.is_same(reader, commit, i))) {
      const RenameSource* source = TRY(source_in_parent(reader, commit, i, *name));
      if (source != nullptr) older = is_barred_(source->path) ? nullptr : &name_for(source->path);
      if (parents.size() == 1)  // Merges are not listed.
        followed = {&name->first, older == nullptr, older == nullptr ? nullptr : source};
    }
    expected_[parents[i]] = older;
    if (older != nullptr) latest_ = older;
  }
  expected_.erase(&commit);
  last_visited_ = &commit;
  return last_followed_ = followed;
}

size_t RenameFollower::memory() const {
  size_t bytes = table_memory(expected_);
  for (const auto& [path, filter] : names_) bytes += filter.memory();
  return bytes;
}

}  // namespace fossick
