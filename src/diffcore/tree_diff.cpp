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

class TreeDiff {
 public:
  TreeDiff(ObjectReader& reader, const PathSet& paths, size_t max_path_bytes)
      : reader_(reader), paths_(paths), max_path_bytes_(max_path_bytes) {}

  Status run(const TreePair& trees, ChangeVisitor visitor) {
    if (trees.before != trees.after) TRY(enter(trees, &paths_.root()));
    while (!levels_.empty()) {
      Level& level = levels_.back();
      NamedPair pair = TRY(level.next(reader_.hash()));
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
        TRY(count_entry(0));
        path_ += '/';
        TRY(enter({pair.before.folder_id(), pair.after.folder_id()}, node));
      } else {
        TRY(count_entry(path_.size() + 1));
        if (!visitor(path_, pair.before, pair.after)) break;
      }
    }
    return {};
  }

 private:
  static void drop_unselected(Entry& entry, const PathSet::Node& node) {
    if (!entry.is_folder() && !node.selects(entry.mode)) entry = {};
  }

  Status enter(const TreePair& trees, const PathSet::Node* node) {
    if (levels_.size() > kMaxTreeDepth) {
      return Error(ErrorKind::kOutputTooLarge, "folders nest more than ", kMaxTreeDepth, " deep");
    }
    // Packs tend to store the older tree as a delta of the newer, so the newer is read first.
    Unread after = TRY(Unread::open(reader_, trees.after));
    Unread before = TRY(Unread::open(reader_, trees.before));
    if (node != nullptr && node->selects_folder) node = nullptr;
    levels_.push_back({std::move(before), std::move(after), node, path_.size()});
    return {};
  }

  Status count_entry(size_t listed_bytes) {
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
    return entries_ % kEntriesPerDeadlineCheck == 0 ? reader_.deadline().check() : Status();
  }

  ObjectReader& reader_;
  const PathSet& paths_;
  const size_t max_path_bytes_;
  std::vector<Level> levels_;
  std::string path_;
  size_t path_bytes_ = 0;
  size_t entries_ = 0;
};

}  // namespace

Status visit_changes(ObjectReader& reader, const TreePair& trees, const PathSet& paths,
                     size_t max_path_bytes, ChangeVisitor visitor) {
  return TreeDiff(reader, paths, max_path_bytes).run(trees, visitor);
}

Result<std::vector<Change>> list_changes(ObjectReader& reader, const TreePair& trees,
                                         const PathSet& paths, size_t max_path_bytes) {
  std::vector<Change> changes;
  TRY(visit_changes(reader, trees, paths, max_path_bytes,
                    [&changes](std::string_view path, const Entry& before, const Entry& after) {
                      changes.push_back({std::string(path), before, after});
                      return true;
                    }));
  return changes;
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
