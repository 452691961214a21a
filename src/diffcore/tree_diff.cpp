#include "diffcore/tree_diff.hpp"

#include "base/byte_search.hpp"

namespace fossick {
namespace {

// The entries of one tree that have not been compared yet.
struct Unread {
  ObjectId id;
  SharedBytes rest;

  static Result<Unread> open(ObjectReader& reader, const ObjectId& id) {
    if (id.empty()) return Unread();
    return Unread{id, TRY(reader.read(id, ObjectType::kTree))};
  }

  // Returns an entry without a name at the end.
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

// One folder that is being compared.
struct Level {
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

// A comparison that pauses before each folder, so that several can take turns.
class TreeDiff {
 public:
  TreeDiff(const TreePair& trees, const PathSet& paths, size_t max_path_bytes)
      : paths_(paths), max_path_bytes_(max_path_bytes) {
    if (trees.before != trees.after) next_ = {trees, &paths.root()};
  }

  // The trees that advance() will read, or null if the comparison has ended.
  const TreePair* next_trees() const { return next_ ? &next_->trees : nullptr; }

  Status finish(ObjectReader& reader, ChangeVisitor visitor) {
    while (next_) TRY(advance(reader, visitor));
    return {};
  }

  // Requires next_trees(). A failure ends the comparison.
  Status advance(ObjectReader& reader, ChangeVisitor visitor) {
    TRY(enter(reader, std::exchange(next_, std::nullopt).value()));
    while (!levels_.empty()) {
      Level& level = levels_.back();
      NamedPair pair = TRY(level.next(reader.hash()));
      if (pair.name.empty()) {
        levels_.pop_back();
        continue;
      }
      const PathSet::Node* node = nullptr;
      if (level.selection != nullptr) {
        node = paths_.child(*level.selection, pair.name);
        if (node == nullptr) continue;
        drop_unselected(pair.before, *node);
        drop_unselected(pair.after, *node);
      }
      if (pair.before == pair.after) continue;

      path_.resize(level.path_size);
      path_ += pair.name;
      if (pair.before.is_folder() || pair.after.is_folder()) {
        TRY(count_entry(reader, 0));
        path_ += '/';
        next_ = {{pair.before.folder_id(), pair.after.folder_id()}, node};
        break;
      }
      TRY(count_entry(reader, path_.size() + 1));
      if (!visitor(path_, pair.before, pair.after)) break;
    }
    return {};
  }

 private:
  struct Folder {
    TreePair trees;
    const PathSet::Node* node = nullptr;
  };

  static void drop_unselected(Entry& entry, const PathSet::Node& node) {
    if (!entry.is_folder() && !node.selects(entry.mode)) entry = {};
  }

  Status enter(ObjectReader& reader, Folder folder) {
    auto& [trees, node] = folder;
    if (levels_.size() > kMaxTreeDepth) {
      return Error(ErrorKind::kOutputTooLarge, "folders nest more than ", kMaxTreeDepth, " deep");
    }
    // Packs tend to store the older tree as a delta of the newer, so the newer is read first.
    Unread after = TRY(Unread::open(reader, trees.after));
    Unread before = TRY(Unread::open(reader, trees.before));
    if (node != nullptr && node->selects_folder) node = nullptr;
    levels_.push_back({std::move(before), std::move(after), node, path_.size()});
    return {};
  }

  Status count_entry(const ObjectReader& reader, size_t listed_bytes) {
    constexpr size_t kEntriesPerDeadlineCheck = 64;
    path_bytes_ += listed_bytes;
    if (path_bytes_ > max_path_bytes_) {
      return Error(ErrorKind::kOutputTooLarge, "the list of paths passes the bound of ",
                   max_path_bytes_, " bytes");
    }
    if (++entries_ > kMaxChangedEntries) {
      return Error(ErrorKind::kOutputTooLarge, "the list of paths passes the bound of ",
                   kMaxChangedEntries, " files and folders");
    }
    return entries_ % kEntriesPerDeadlineCheck == 0 ? reader.deadline().check() : Status();
  }

  const PathSet& paths_;
  const size_t max_path_bytes_;
  std::optional<Folder> next_;
  std::vector<Level> levels_;
  std::string path_;
  size_t path_bytes_ = 0;
  size_t entries_ = 0;
};

}  // namespace

Status visit_changes(ObjectReader& reader, const TreePair& trees, const PathSet& paths,
                     size_t max_path_bytes, ChangeVisitor visitor) {
  return TreeDiff(trees, paths, max_path_bytes).finish(reader, visitor);
}

// Turns are few, so that a run of huge comparisons is not all under way at once.
std::vector<Status> visit_changes_of_each(ObjectReader& reader, std::span<const TreePair> pairs,
                                          const PathSet& paths, size_t max_path_bytes,
                                          NumberedChangeVisitor visitor) {
  constexpr size_t kTurns = 32;
  std::vector<TreeDiff> diffs;
  diffs.reserve(pairs.size());
  for (const TreePair& trees : pairs) diffs.emplace_back(trees, paths, max_path_bytes);
  std::vector<Status> outcomes(pairs.size());
  std::vector<ObjectId> expected;
  expected.reserve(2 * pairs.size());

  for (size_t turn = 1; turn <= kTurns; ++turn) {
    expected.clear();
    for (const TreeDiff& diff : diffs) {
      if (const TreePair* trees = diff.next_trees())
        expected.insert(expected.end(), {trees->after, trees->before});
    }
    reader.expect_all(expected);
    for (size_t i = 0; i < diffs.size(); ++i) {
      if (diffs[i].next_trees() == nullptr) continue;
      const auto visit = [&](std::string_view path, const Entry& before, const Entry& after) {
        visitor(i, path, before, after);
        return true;
      };
      outcomes[i] =
          turn < kTurns ? diffs[i].advance(reader, visit) : diffs[i].finish(reader, visit);
      if (!outcomes[i].ok() && outcomes[i].error().kind() == ErrorKind::kOutputTooLarge) {
        outcomes.resize(i + 1);
        while (diffs.size() > outcomes.size()) diffs.pop_back();
      }
    }
  }
  return outcomes;
}

Result<bool> has_changes(ObjectReader& reader, const TreePair& trees) {
  bool found = false;
  TRY(visit_changes(reader, trees, PathSet(), SIZE_MAX, [&found](auto&&...) {
    found = true;
    return false;
  }));
  return found;
}

}  // namespace fossick
