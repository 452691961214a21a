#pragma once

#include "worktree/snapshot.hpp"

namespace fossick {

// Looks into the repositories that are checked out within a work tree. Thread-safe.
class Submodules {
 public:
  // All are borrowed.
  Submodules(const Repository& outer, const Config& config, const Snapshot::Settings& settings)
      : outer_(outer), config_(config), settings_(settings) {}

  // For a folder at a staged path: sets its entry, and what has changed within it.
  Status look_into(ObjectReader& reader, WorkFile& file) const;

 private:
  // "all", "dirty", "untracked", or anything else for nothing.
  Result<std::string> what_is_ignored(std::string_view path) const;

  const Repository& outer_;
  const Config& config_;
  const Snapshot::Settings& settings_;
  Lazy<Config> declared_;
};

}  // namespace fossick
