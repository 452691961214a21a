#pragma once

#include "diffcore/tree_diff.hpp"
#include "worktree/snapshot.hpp"

namespace fossick {

// What a diff of uncommitted work has beyond the difference of two trees: conflicts, and submodules
// with changes of their own. By default it has nothing.
struct UncommittedChanges {
  std::shared_ptr<const Snapshot> snapshot;
  bool ends_in_work_tree = false;
  bool has_staged_side = false;

  // Null unless the path is to be shown as a conflict.
  const Conflict* conflict_at(std::string_view path) const {
    return has_staged_side ? snapshot->find_conflict(path) : nullptr;
  }
  bool is_dirty_submodule(std::string_view path) const {
    const WorkFile* file = ends_in_work_tree ? snapshot->find_changed(path) : nullptr;
    return file != nullptr && file->has_changes_within;
  }

  // The changes that `listed`, which is in order and has no conflict, lacks.
  std::vector<FileChange> further(const std::vector<FileChange>& listed) const {
    std::vector<FileChange> changes;
    for (const Conflict& conflict :
         has_staged_side ? snapshot->conflicts() : std::span<const Conflict>()) {
      const WorkFile* file = ends_in_work_tree ? snapshot->find_changed(conflict.path) : nullptr;
      const Entry& ours = conflict.sides[1];
      changes.push_back(
          {{conflict.path, ours, file != nullptr && ours.exists() ? file->entry : ours}});
    }
    for (const WorkFile& file :
         ends_in_work_tree ? snapshot->changed() : std::span<const WorkFile>()) {
      if (file.has_changes_within && conflict_at(file.path) == nullptr &&
          !std::ranges::binary_search(listed, file.path, {}, &Change::path))
        changes.push_back({{file.path, file.entry, file.entry}});
    }
    return changes;
  }
};

}  // namespace fossick
