#pragma once

#include "worktree/tree_builder.hpp"
#include "worktree/work_tree_scan.hpp"

namespace fossick {

// A path whose merge has not been resolved.
struct Conflict {
  std::string path;
  std::array<Entry, 3> sides;  // The base, ours and theirs.
};

// A checkout's uncommitted work at one moment, as commits that exist only in memory, so that every
// engine reads it as it reads history. A changed file is read again when its blob is asked for, and
// that fails with kChanged if it is no longer the same. Thread-safe.
class Snapshot final : public ObjectOverlay {
 public:
  enum class Extent : uint8_t {
    kStaged,
    kStatus,     // What differs in the work tree, without the content.
    kOthers,     // Only the paths that are not tracked.
    kTracked,    // The work tree's tracked files.
    kUntracked,  // Also those that are neither tracked nor ignored.
  };
  struct Settings {
    Extent extent = Extent::kStaged;
    PathSet paths = PathSet();  // Elsewhere, the work tree counts as unchanged.
    std::optional<UntrackedSearch::Settings> untracked;  // For kStatus and kOthers.
    ObjectId head;                                       // Empty before the first commit.
    std::vector<ObjectId> merged;  // The further parents that the next commit will have.
    bool obeys_attributes = true;
    std::string verified_files;  // See VerifiedFiles.
    size_t depth = 0;            // Of a submodule.
  };

  // `repository` must have a work tree, and is borrowed. The snapshot becomes the reader's overlay.
  static Result<std::shared_ptr<const Snapshot>> take(const Repository& repository,
                                                      ObjectReader& reader, Settings settings);
  Snapshot(const Repository& repository, Settings settings, const StagedFiles& files);

  struct Made {
    ObjectId tree;
    ObjectId commit;  // Its parents are those that the next commit would have.
  };
  const Made& staged() const { return staged_; }
  const Made& work_tree() const { return work_tree_; }
  // The staged tree, with the files that were intended to be added and are gone.
  const ObjectId& base_of_work_tree() const { return base_of_work_tree_; }

  const Attributes& attributes() const { return attributes_; }
  const std::vector<WorkFile>& changed() const { return scan_.changed; }
  // Null if the path is as staged.
  const WorkFile* find_changed(std::string_view path) const;
  const std::vector<UntrackedPath>& untracked() const { return scan_.untracked; }
  // In the order of their paths.
  const std::vector<Conflict>& conflicts() const { return conflicts_; }
  const Conflict* find_conflict(std::string_view path) const;

  // Differs between two snapshots with the same settings if any answer could.
  std::string fingerprint() const;

  std::optional<Result<Object>> read(ObjectReader& reader, const ObjectId& id,
                                     size_t max_bytes) const override;

 private:
  Status scan(ObjectReader& reader, const StagedFiles& files);
  Status add_untracked(ObjectReader& reader);
  Made commit_of(const ObjectId& tree);

  const Repository& repository_;
  const Settings settings_;
  MadeObjects objects_;
  const Made staged_;
  Made work_tree_ = staged_;
  ObjectId base_of_work_tree_ = staged_.tree;
  const Attributes attributes_;
  const FileCleaner cleaner_;
  WorkTreeScan scan_;
  std::vector<WorkFile> added_;
  std::vector<Conflict> conflicts_;
  HashMap<ObjectId, const WorkFile*> blobs_;
};

}  // namespace fossick
