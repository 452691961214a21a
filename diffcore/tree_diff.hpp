#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diffcore/path_set.hpp"
#include "odb/object_reader.hpp"
#include "odb/tree.hpp"

namespace fossick {

// Limits on one comparison, against crafted trees that repeat a subtree over and over.
inline constexpr size_t kMaxTreeDepth = 2048;  // git's own bound.
inline constexpr size_t kMaxChangedEntries = 1'000'000;

// A path whose entry differs. Neither side is a folder; one may be absent.
struct Change {
  std::string path;
  Entry before;
  Entry after;
};

// The lines that a change adds and removes, as `git diff --numstat` counts them.
struct ChangedLines {
  uint32_t added = 0;
  uint32_t removed = 0;
  bool is_binary = false;
};

// A change that may be a rename.
struct FileChange : Change {
  std::string old_path;  // Only for a rename.
  uint32_t similarity_percent = 0;
  std::optional<ChangedLines>
      lines;             // If they are known without reading, and both versions may be read.
  bool is_copy = false;  // The file at the old path is still there.
};

// Two trees to compare. An empty id stands for the empty tree.
struct TreePair {
  ObjectId before;
  ObjectId after;
};

// Returns false to stop.
using ChangeVisitor = FunctionRef<bool(std::string_view path, const Entry&, const Entry&)>;

// Visits the selected changes between two trees in git's order, which is that of their paths'
// bytes. Fails with kOutputTooLarge past the limits above, or past `max_path_bytes` of changed
// paths. It also visits what the paths hide, so that a caller can count that. After any failure,
// the next call resumes at the same place.
class TreeDiff {
 public:
  // `paths` is borrowed.
  TreeDiff(const TreePair& trees, const PathSet& paths, size_t max_path_bytes);
  TreeDiff(TreeDiff&& other) noexcept;
  TreeDiff& operator=(TreeDiff&& other) noexcept;
  ~TreeDiff();

  bool finished() const;
  Status finish(ObjectReader& reader, ChangeVisitor visitor);

  // Runs until it needs to read another folder, so that several comparisons can be interleaved.
  Status advance(ObjectReader& reader, ChangeVisitor visitor);
  // The trees that advance() will read first, if any.
  const TreePair* next_trees() const { return next_ ? &next_->trees : nullptr; }

 private:
  struct Level;
  struct Folder {
    TreePair trees;
    const PathSet::Node* node = nullptr;
  };

  Status enter_next(ObjectReader& reader);
  Status check_bounds() const;

  const PathSet* paths_;
  size_t max_path_bytes_;
  std::optional<Folder> next_;
  std::vector<Level> levels_;
  std::string path_;
  size_t path_bytes_ = 0;
  size_t entries_ = 0;
};

// Runs a TreeDiff to its end, for a caller that does not need to resume it.
inline Status visit_changes(ObjectReader& reader, const TreePair& trees, const PathSet& paths,
                            size_t max_path_bytes, ChangeVisitor visitor) {
  return TreeDiff(trees, paths, max_path_bytes).finish(reader, visitor);
}

using NumberedChangeVisitor =
    FunctionRef<void(size_t diff, std::string_view path, const Entry&, const Entry&)>;

// Finishes a dozen or so comparisons, interleaved so that their trees are prefetched together. The
// outcomes end at the first kOutputTooLarge: reaching a limit is slow, so the rest are abandoned.
std::vector<Status> finish_together(ObjectReader& reader, std::span<TreeDiff* const> diffs,
                                    NumberedChangeVisitor visitor);

// True if any selected file differs. Unequal tree ids do not prove that: the trees may differ only
// in empty folders or in how a mode is written.
Result<bool> has_changes(ObjectReader& reader, const TreePair& trees,
                         const PathSet& paths = PathSet());

}  // namespace fossick
