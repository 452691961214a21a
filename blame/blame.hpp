#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "blame/runs.hpp"
#include "blame/version_diffs.hpp"
#include "diffcore/rename_source.hpp"
#include "revwalk/commit_walk.hpp"

namespace fossick {

// The commit that last changed a line. The paths last as long as the Blame.
struct Attribution {
  const Commit* commit = nullptr;
  const std::string* path = nullptr;
  const std::string* previous_path = nullptr;  // In the first parent that has the file, or null.
  uint32_t line = 0;                           // In that commit's version, from 0.
};

// `git blame` for some lines of one file, done only as far as lines are asked for.
//
// A *suspect* is a version of the file, with the lines that it may have introduced. Examining it
// passes to each parent the lines that the parent has too, and attributes the rest to its commit.
class Blame {
 public:
  struct Target {
    const Commit& commit;  // Must be loaded.
    std::string path;
    Entry file;   // Must be a regular file.
    Range lines;  // Within the file.
  };

  Blame(std::shared_ptr<CommitTable> table, const Target& target, Whitespace whitespace);

  // Fails only if interrupted, or if this line's own history cannot be read. No work is lost.
  Result<Attribution> attribute(ObjectReader& reader, uint32_t line);

  size_t memory() const;

 private:
  // One path that the file has had. `log` walks ahead of the suspects to find older versions, so
  // that their diffs can be computed in parallel.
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
    const Commit* commit = nullptr;
    Track* track = nullptr;
    Entry file;
    uint32_t depth = 0;  // Steps from the target.

    // Newest first, so that lines that reach a version by different branches are examined together.
    friend bool operator<(const Version& a, const Version& b) {
      return std::tuple(b.commit->date(), a.commit->index(), a.track->number) <
             std::tuple(a.commit->date(), b.commit->index(), b.track->number);
    }
  };

  // A suspect that could not be read. It is set aside, so that other lines can still be attributed.
  struct Unreadable {
    Version version;
    std::vector<LineRun> runs;
    Error error;
  };

  Track& track_of(const std::string& path);
  // The segment of the history index that has a commit's edits, or null.
  const Segment* stored_in(const Commit& commit) const;
  void skip_unchanged(ObjectReader& reader, Version& version);
  void look_ahead(ObjectReader& reader, const Version& version);
  Status examine(ObjectReader& reader, const Version& version, std::vector<LineRun>& runs);
  Result<std::vector<Version>> find_sources(ObjectReader& reader, const Version& version);
  void add_suspect(const Version& version, std::vector<LineRun> runs);
  Status report_unreadable(uint32_t line);

  std::shared_ptr<CommitTable> table_;
  Range lines_;
  std::vector<Attribution> attributions_;
  std::map<std::string, Track> tracks_;
  VersionDiffs diffs_;
  RenameSources rename_sources_;
  std::map<Version, std::vector<LineRun>> suspects_;
  std::vector<Unreadable> unreadable_;
  uint32_t highest_index_ = 0;  // Among examined commits. A depth beyond it means a cycle.
};

}  // namespace fossick
