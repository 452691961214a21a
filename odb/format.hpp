#pragma once

#include <span>

#include "base/object_id.hpp"
#include "odb/config.hpp"

namespace fossick {

// What a repository's configuration says about its storage. All other settings are ignored.
struct Format {
  HashKind hash = HashKind::kSha1;
  bool has_reftable = false;
  std::string ref_folder;  // Where refs are kept, if not in the common git directory.
  bool is_bare = false;
  std::string work_tree;  // core.worktree
  bool has_promisor_remote = false;
  bool allows_commit_graph = true;
  bool hides_submodule_changes = false;

  // Fails with kInvalid, naming the culprit, on a version or extension that git would refuse too.
  static Result<Format> from_config(std::span<const ConfigEntry> config);

  // Takes `files` or `reftable`, perhaps with `://` and a folder.
  Status set_ref_storage(std::string_view storage);
};

// True if these settings make git leave a submodule's changes out of the Bloom filters it writes.
bool hides_submodule_changes(std::span<const ConfigEntry> config);

}  // namespace fossick
