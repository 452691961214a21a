#pragma once

#include <map>

#include "blame/version_diffs.hpp"
#include "diffcore/rename_source.hpp"
#include "revwalk/commit_walk.hpp"

namespace fossick {

// The versions that a file has had under its several paths, and the edits between them.
class FileVersions {
 public:
  // One path. `log` walks ahead to find older versions, so that they can be compared in parallel.
  struct Track {
    Track(const std::shared_ptr<CommitTable>& table, std::string name, uint32_t serial);

    const std::string path;
    const uint32_t number;
    CommitWalk log;
    size_t versions_prepared = 0;
    bool log_failed = false;

    PathFilter& filter() const { return *log.rules().filter; }
  };

  struct Version {
    const Commit* commit = nullptr;  // It is loaded.
    Track* track = nullptr;
    Entry file;
  };

  FileVersions(std::shared_ptr<CommitTable> table, VersionDiffs::Rules rules)
      : table_(std::move(table)), diffs_(rules) {}

  CommitTable& table() const { return *table_; }
  Track& track_of(const std::string& path);

  // What a parent has at the same path, if anything.
  Result<Version> in_parent(ObjectReader& reader, const Version& version, size_t parent);
  // The file of `parent` that was renamed to this one, which it lacks.
  Result<std::optional<Version>> find_renamed(ObjectReader& reader, const Version& version,
                                              const Commit& parent);
  // The edits last until the next call.
  Result<std::span<const Edit>> edits(ObjectReader& reader, const Version& older,
                                      const Version& newer);

  // Compares the next older versions on all cores, unless the index has their edits.
  void look_ahead(ObjectReader& reader, const Version& version);

  size_t memory() const;

 private:
  // The segment of the history index that has a commit's edits, or null.
  const Segment* stored_in(const Commit& commit) const;

  std::shared_ptr<CommitTable> table_;
  std::map<std::string, Track> tracks_;
  VersionDiffs diffs_;
  std::optional<std::vector<Edit>> stored_edits_;
  RenameSources rename_sources_;
};

}  // namespace fossick
