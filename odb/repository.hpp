#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/hash_map.hpp"
#include "odb/config.hpp"
#include "odb/format.hpp"
#include "odb/layout.hpp"
#include "odb/object_store.hpp"
#include "odb/refs.hpp"

namespace fossick {

// A repository on disk. It is never written to. Thread-safe.
class Repository {
 public:
  // See Layout::discover.
  static Result<std::unique_ptr<Repository>> open(const std::string& folder,
                                                  const AllowedRoots& roots,
                                                  const GitEnvironment& environment,
                                                  ObjectStore::Limits limits);

  Repository(Layout layout, Format format, Refs refs, ObjectStore::Limits limits);

  const Layout& layout() const { return layout_; }
  const Format& format() const { return format_; }
  const ObjectStore& objects() const { return objects_; }
  const Refs& refs() const { return refs_; }

  bool is_partial_clone() const {
    return format_.has_promisor_remote || objects_.has_promisor_pack();
  }

  // The commits whose parents a shallow clone lacks. Each call reads the file again.
  Result<HashSet<ObjectId>> read_shallow_cuts() const;

  // The repository's own file, and its worktree's. Each call reads them again.
  Result<Config> read_config() const;

 private:
  Layout layout_;
  Format format_;
  Refs refs_;
  ObjectStore objects_;
  std::string shallow_file_;
};

}  // namespace fossick
