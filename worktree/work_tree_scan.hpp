#pragma once

#include "worktree/file_cleaner.hpp"
#include "worktree/staged_files.hpp"
#include "worktree/untracked_search.hpp"

namespace fossick {

// A path at which the work tree differs from what is staged.
struct WorkFile : FileCleaner::File {
  uint32_t number = 0;  // Of its staged entry.
  Entry entry;          // Absent if it was deleted.
  bool needs_filter = false;
  // Of a submodule.
  bool has_changes_within = false;
  bool has_untracked_within = false;
};

struct WorkTreeScan {
  struct Settings {
    const PathSet& paths;
    std::optional<UntrackedSearch::Settings> untracked;
    // If false, a file whose size has changed is not read, and gets an id of no object.
    bool needs_content = true;
    std::string verified_files;  // See VerifiedFiles.
    // Sets what is known of the submodule that is checked out there.
    FunctionRef<Status(ObjectReader&, WorkFile&)> look_into_submodule;
    bool checks_tracked = true;
  };

  // Both are in the order of their paths.
  std::vector<WorkFile> changed;
  std::vector<UntrackedPath> untracked;

  // Works on all cores, and verifies `staged` meanwhile.
  static Result<WorkTreeScan> run(ObjectReader& reader, const std::string& root,
                                  const StagedFiles& staged, const CheckoutSettings& checkout,
                                  const FileCleaner& cleaner, const Settings& settings);
};

}  // namespace fossick
