#include "diffcore/tree_diff.hpp"

#include "base/byte_search.hpp"

namespace fossick {
inline namespace tree_diff_parts {

// The entries of one tree that have not been compared yet.
struct Unread {
  ObjectId id;
  SharedBytes rest;

  static Result<Unread> open(ObjectReader& reader, const ObjectId& id) {
    if (id.empty()) return Unread();
    return Unread{id, TRY(reader.read(id, ObjectType::kTree))};
  }

  // At the end of the tree, returns an entry with an empty name.
  Result<TreeEntry> peek(HashKind hash) const {
    std::string_view entries = rest.view();
    if (entries.empty()) return TreeEntry();
    Result<TreeEntry> entry = take_tree_entry(entries, hash);
    if (!entry.ok()) return entry.error().at("tree ", id.hex());
    return entry;
  }

  Entry take(const TreeEntry& peeked) {
    rest.remove_prefix(static_cast<size_t>(peeked.raw_id.end() - rest.view().begin()));
    return peeked.entry();
  }
};

struct NamedPair {
  std::string_view name;  // Empty at the end.
  Entry before;
  Entry after;
};

void drop_unselected(Entry& entry, const PathSet::Node& node) {
  if (!entry.is_folder() && !node.selects(entry.mode)) entry = {};
}

}  // namespace tree_diff_parts

// One folder that is being compared.
struct TreeDiff::Level {
  Unread before;
  Unread after;
  const PathSet::Node* selection = nullptr;  // Null if all is selected.
  size_t path_size = 0;

  // Returns the next name whose stored bytes differ.
  Result<NamedPair> next(HashKind hash) {
    const size_t common = common_prefix_size(before.rest.view(), after.rest.view());
    if (common == before.rest.size() && common == after.rest.size()) return NamedPair();
    const size_t equal_entries = start_of_entry_at(before.rest.view(), common, hash);
    before.rest.remove_prefix(equal_entries);
    after.rest.remove_prefix(equal_entries);

    const TreeEntry old_entry = TRY(before.peek(hash));
    const TreeEntry new_entry = TRY(after.peek(hash));
    int order = old_entry.name.empty() ? 1 : -1;
    if (!old_entry.name.empty() && !new_entry.name.empty()) {
      order = compare_tree_entries(old_entry, new_entry);
    }
    return NamedPair{order <= 0 ? old_entry.name : new_entry.name,
                     order <= 0 ? before.take(old_entry) : Entry(),
                     order >= 0 ? after.take(new_entry) : Entry()};
  }
};

TreeDiff::TreeDiff(const TreePair& trees, const PathSet& paths, size_t max_path_bytes)
    : paths_(&paths), max_path_bytes_(max_path_bytes) {
  if (trees.before != trees.after) next_ = {trees, &paths.root()};
}

TreeDiff::TreeDiff(TreeDiff&& other) noexcept = default;
TreeDiff& TreeDiff::operator=(TreeDiff&& other) noexcept = default;
TreeDiff::~TreeDiff() = default;

bool TreeDiff::finished() const { return !next_ && levels_.empty(); }

Status TreeDiff::finish(ObjectReader& reader, ChangeVisitor visitor) {
  while (!finished()) TRY(advance(reader, visitor));
  return {};
}

Status TreeDiff::advance(ObjectReader& reader, ChangeVisitor visitor) {
  constexpr size_t kEntriesPerDeadlineCheck = 64;
  TRY(check_bounds());
  if (next_) TRY(enter_next(reader));
  while (!next_ && !levels_.empty()) {
    Level& level = levels_.back();
    NamedPair pair = TRY(level.next(reader.hash()));
    if (pair.name.empty()) {
      levels_.pop_back();
      continue;
    }
    const PathSet::Node* node = nullptr;
    if (level.selection != nullptr) {
      node = paths_->child(*level.selection, pair.name);
      if (node == nullptr) continue;
      drop_unselected(pair.before, *node);
      drop_unselected(pair.after, *node);
    }
    if (pair.before == pair.after) continue;
    path_.resize(level.path_size);
    path_ += pair.name;
    ++entries_;
    if (pair.before.is_folder() || pair.after.is_folder()) {
      path_ += '/';
      next_ = {{pair.before.folder_id(), pair.after.folder_id()}, node};
    } else if (paths_->judge(path_) != PathSet::Verdict::kLeftOut) {
      path_bytes_ += path_.size() + 1;
      TRY(check_bounds());
      if (!visitor(path_, pair.before, pair.after)) levels_.clear();
    }
    if (entries_ % kEntriesPerDeadlineCheck == 0) TRY(reader.deadline().check());
  }
  return {};
}

Status TreeDiff::enter_next(ObjectReader& reader) {
  if (levels_.size() > kMaxTreeDepth) {
    return Error(ErrorKind::kOutputTooLarge, "folders nest more than ", kMaxTreeDepth, " deep");
  }
  const auto& [trees, node] = *next_;
  // Packs tend to store the older tree as a delta of the newer, so the newer is read first.
  Unread after = TRY(Unread::open(reader, trees.after));
  Unread before = TRY(Unread::open(reader, trees.before));
  const bool selects_all = node == nullptr || node->selects_folder;
  levels_.push_back(
      {std::move(before), std::move(after), selects_all ? nullptr : node, path_.size()});
  next_.reset();
  return {};
}

Status TreeDiff::check_bounds() const {
  if (path_bytes_ > max_path_bytes_) {
    return Error(ErrorKind::kOutputTooLarge, "the list of paths passes the bound of ",
                 max_path_bytes_, " bytes");
  }
  if (entries_ > kMaxChangedEntries) {
    return Error(ErrorKind::kOutputTooLarge, "the list of paths passes the bound of ",
                 kMaxChangedEntries, " files and folders");
  }
  return {};
}

// After kTurns, the diffs finish one at a time, so that many huge ones are not in progress at once.
std::vector<Status> finish_together(ObjectReader& reader, std::span<TreeDiff* const> diffs,
                                    NumberedChangeVisitor visitor) {
  constexpr size_t kTurns = 32;
  std::vector<Status> outcomes(diffs.size());
  const auto is_running = [&](size_t i) { return outcomes[i].ok() && !diffs[i]->finished(); };
  std::vector<ObjectId> upcoming;
  upcoming.reserve(2 * diffs.size());
  for (size_t turn = 1; turn <= kTurns; ++turn) {
    upcoming.clear();
    for (size_t i = 0; i < outcomes.size(); ++i) {
      const TreePair* trees = diffs[i]->next_trees();
      if (trees != nullptr && outcomes[i].ok())
        upcoming.insert(upcoming.end(), {trees->after, trees->before});
    }
    reader.prefetch_all(upcoming);
    for (size_t i = 0; i < outcomes.size(); ++i) {
      if (!is_running(i)) continue;
      const auto visit = [&](std::string_view path, const Entry& before, const Entry& after) {
        visitor(i, path, before, after);
        return true;
      };
      outcomes[i] =
          turn < kTurns ? diffs[i]->advance(reader, visit) : diffs[i]->finish(reader, visit);
      if (!outcomes[i].ok() && outcomes[i].error().kind() == ErrorKind::kOutputTooLarge)
        outcomes.resize(i + 1);
    }
  }
  return outcomes;
}

Result<bool> has_changes(ObjectReader& reader, const TreePair& trees, const PathSet& paths) {
  bool found = false;
  TRY(visit_changes(reader, trees, paths, SIZE_MAX, [&](std::string_view path, auto&&...) {
    found = !paths.hides(path);
    return !found;
  }));
  return found;
}

}  // namespace fossick
